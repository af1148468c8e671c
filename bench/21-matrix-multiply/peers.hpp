#pragma once

#include "bench/harness/bench.hpp"

namespace bench {

/// The library's c = a * b, where c is `side` x `side`. All three are stored row after row.
Step product_peer(const Gpu& gpu, const Buffer<float>& a, const Buffer<float>& b,
                  const Buffer<float>& c, int side, int k);

}  // namespace bench
