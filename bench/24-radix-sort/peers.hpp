#pragma once

#include <vector>

#include "bench/harness/bench.hpp"

namespace bench {

/// `keys` is what `in` holds.
struct Job {
    const std::vector<int>& keys;
    const Buffer<int>& in;
    const Buffer<int>& out;
};

Step compact_peer(const Gpu& gpu, const Job& job, const Buffer<int>& count);
Step sort_peer(const Gpu& gpu, const Job& job);

}  // namespace bench
