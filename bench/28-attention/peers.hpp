#pragma once

#include <functional>
#include <vector>

#include "bench/harness/bench.hpp"
#include "common/half.hpp"

namespace bench {

/// One of q, k and v, in three forms that hold the same numbers.
struct Input {
    std::vector<float> values;
    Buffer<workbook::Half> halves;
    Buffer<float> floats;
};

/// scores and weights have room for one head.
struct Job {
    int heads;
    int length;
    const Input& q;
    const Input& k;
    const Input& v;
    const Buffer<float>& scores;
    const Buffer<float>& weights;
    const Buffer<float>& out;
};

/// Turns the job's scores into its weights, with lesson 26's solution.
std::function<void()> softmax_of_lesson_26(const Gpu& gpu, const Job& job);

/// For each head: a library's product, that softmax, and another product.
Step attention_peer(const Gpu& gpu, const Job& job);

}  // namespace bench
