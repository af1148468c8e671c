#pragma once

#include <vector>

#include "bench/harness/bench.hpp"
#include "common/half.hpp"

namespace bench {

/// c = a * b', for square matrices. The vectors hold the same numbers as floats, with no padding.
struct Job {
    int side;
    const std::vector<float>& a_values;
    const std::vector<float>& b_values;
    const Buffer<workbook::Half>& a;
    const Buffer<workbook::Half>& b;
    const Buffer<float>& c;
};

Step product_peer(const Gpu& gpu, const Job& job);

}  // namespace bench
