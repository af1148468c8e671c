// Asynchronous copies from global to shared memory, and the groups in which a thread waits for them.
#pragma once

#include "sim/cuda/libraries/ptx/lane.hpp"

namespace cudasim::ptx {

/// Reads `read` bytes, and writes `bytes`: the rest are zeros.
void start_copy(const Lane& lane, Address to, Address from, std::uint64_t bytes,
                std::uint64_t read);
void commit(const Lane& lane);
void wait(const Lane& lane, std::size_t groups_left);

}  // namespace cudasim::ptx
