// Happens-before inside a launch.
//
// Barriers order whole groups, so one time for each warp, block and grid says what they order.
// A fence followed by an atomic or volatile write orders single threads: it leaves what its thread
// has done in a channel at that address, and whoever reads the address learns of it.
#pragma once

#include "sim/cuda/runtime/core/launch.hpp"

namespace cudasim {

void order_block(Block& block);
void order_lanes(Block& block, Warp& warp, Thread* lanes, unsigned members);
void order_fence(Thread& thread, bool whole_device);

/// Whether the thread's next atomic or volatile write would publish anything.
inline bool has_fenced(const Thread& thread) {
    const Block& block = *thread.block;
    return (thread.block_fence.time | block.released_time |
            block.warps[thread.id / 32].released_time) != 0;
}

void acquire(Thread& thread, Address address, bool shared);
void release(Thread& thread, Address address, bool shared);
/// Whether the thread has learned, through channels, of what another did before `time`.
bool has_learned(const Thread& thread, const Record& other, std::uint32_t time);
void forget_channels();

bool is_in_unordered_launch(std::uint32_t block);

/// Whether barriers, or the order of launches, put the record before what the thread does now.
[[gnu::always_inline]] inline bool is_plainly_before(const Record& record, const Thread& thread,
                                                     bool shared) {
    const Block& block = *thread.block;
    if (record.block != block.serial) {
        if (shared) return true;  // It is left from a block that had this memory earlier.
        if (record.block >= running->first_block) return record.time < running->grid_time;
        return running->unordered.empty() || !is_in_unordered_launch(record.block);
    }
    if (record.time < block.barrier_time || record.thread == thread.id) return true;
    if (record.thread / 32 != thread.id / 32) return false;
    return record.time < block.warps[thread.id / 32].synced_time ||
           (thread.synced_time != 0 && record.time < thread.synced[record.thread % 32]);
}

}  // namespace cudasim
