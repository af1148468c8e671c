// Asynchronous copies from global to shared memory, and the groups in which a thread waits for them.
#pragma once

#include "sim/cuda/libraries/ptx/lane.hpp"

namespace cudasim::ptx {

/// Reads `read` bytes, and writes `bytes`: the rest are zeros.
void start_copy(const Lane& lane, Address to, Address from, std::uint64_t bytes,
                std::uint64_t read);
/// The thread multiplies now, so its running copies overlap with work.
void count_overlap(const Lane& lane);
void commit(const Lane& lane);
void wait(const Lane& lane, std::size_t groups_left);

}  // namespace cudasim::ptx
