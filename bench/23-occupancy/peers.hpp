#pragma once

#include "bench/21-matrix-multiply/peers.hpp"

namespace bench {

/// The last kernel of lesson 21's solution, on the same job as product_peer().
Step product_of_lesson_21(const Gpu& gpu, const Buffer<float>& a, const Buffer<float>& b,
                          const Buffer<float>& c, int side, int k);

}  // namespace bench
