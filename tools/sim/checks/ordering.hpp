// Happens-before inside a launch.
//
// Barriers order whole groups, so a few times for each warp, block and grid say what they order.
// A fence followed by an atomic or volatile write orders single threads: it leaves what its thread
// has done in a channel at that address, and whoever reads the address learns of it. Before a
// plain read can rely on that, the reader needs a fence too, since its cache may hold older data.
// A barrier or a warp call is accepted in place of that fence, as in NVIDIA's own samples.
#pragma once

#include "sim/checks/shadow.hpp"

namespace sim {

struct Channel;

/// What a thread had done and seen when it passed a fence.
struct Fence {
    std::uint32_t time, barrier_time, warp_time;
};

struct ThreadClock {
    Channel* learned;
    Fence device_fence, block_fence;
    /// The length of `learned` at its last reader's fence: of any scope, and of the whole device.
    std::uint32_t fenced_length[2];
    std::uint32_t synced_time;  ///< Of its last synchronization with part of its warp, or 0.
    bool learned_more;
};

struct WarpClock {
    std::uint32_t synced_time, released_time;
    Channel* learned;
};

struct BlockClock {
    /// Of the last barrier that ordered each kind of access: by whether it was to shared memory,
    /// and whether it wrote.
    std::uint32_t barrier_time[2][2];
    std::uint32_t released_time;
    bool fenced;
    Channel* learned;
    WarpClock warps[32];

    /// A value that was read from global memory is in hand by any barrier, whatever its flags.
    std::uint32_t any_barrier() const { return barrier_time[0][0]; }
};

struct LaunchClock {
    std::uint32_t now;  ///< Advances at every synchronization.
    std::uint32_t grid_time;
    bool has_channels;
    bool has_unordered_launches;
};

inline constinit PerThread<ThreadClock> thread_clocks;
inline constinit PerBlock<BlockClock> block_clocks;
inline constinit LaunchClock launch_clock{};

void start_clock(const Launch& launch);
void start_clocks(const Block& block);

void order_grid();
void order_block(const Block& block);
void order_lanes(Thread* lanes, unsigned members);
/// The two halves of a fence: for what the thread has done, and for what it will read.
void order_earlier_writes(const Thread& thread, bool whole_device);
void order_later_reads(const Thread& thread, bool whole_device);

inline void order_fence(const Thread& thread, bool whole_device) {
    order_earlier_writes(thread, whole_device);
    order_later_reads(thread, whole_device);
}

/// Whether the thread's next atomic or volatile write would publish anything.
inline bool has_fenced(const Thread& thread) {
    const BlockClock& block = block_clocks[*thread.block];
    return (thread_clocks[thread].block_fence.time | block.released_time |
            block.warps[thread.warp()].released_time) != 0;
}

void acquire(const Thread& thread, Address address, bool shared);
void release(const Thread& thread, Address address, bool shared);

/// Whether the thread has learned, through channels, of what another did before `time`. If
/// `needs_fence`, what it has learned since its last fence does not count.
bool has_learned(const Thread& thread, const Record& other, std::uint32_t time, bool needs_fence);

/// Whether a block belongs to a launch that may be running beside this one.
bool is_in_unordered_launch(std::uint32_t block);
/// The time before which another lane of the thread's warp is ordered by partial masks.
std::uint32_t synced_time(const Thread& thread, unsigned lane);

/// Whether barriers, or the order of launches, put the record before all that the thread's block
/// does now.
[[gnu::always_inline]] inline bool is_before_block(const Record& record, const Thread& thread,
                                                   bool shared) {
    if (record.block == thread.block->serial)
        return record.time <
               block_clocks[*thread.block].barrier_time[shared][record.flags & Writes];
    if (shared) return true;  // It is left from a block that had this memory earlier.
    if (record.block >= thread.launch->first_block) return record.time < launch_clock.grid_time;
    return !launch_clock.has_unordered_launches || !is_in_unordered_launch(record.block);
}

/// Whether those, or the thread's own order or its warp's, put the record before what it does now.
[[gnu::always_inline]] inline bool is_plainly_before(const Record& record, const Thread& thread,
                                                     bool shared) {
    if (is_before_block(record, thread, shared)) return true;
    if (record.block != thread.block->serial) return false;
    if (record.thread == thread.id) return true;
    if (record.thread / kWarpSize != thread.warp()) return false;
    return record.time < block_clocks[*thread.block].warps[thread.warp()].synced_time ||
           (thread_clocks[thread].synced_time != 0 &&
            record.time < synced_time(thread, record.thread % kWarpSize));
}

}  // namespace sim
