// Two accesses race when they touch the same byte, one of them writes, and nothing orders them.
#pragma once

#include <algorithm>

#include "sim/checks/ordering.hpp"

namespace sim {

/// Compares an access with the earlier ones, and records it. Returns whether it conflicts.
bool check_races(Region& region, const Access& access);

/// A hook comes before its write, so whether two writes differ is only known a little later.
inline constinit bool has_undecided_write = false;
void decide_write();

[[gnu::always_inline]] inline Record record_of(const Thread& thread, Site site, AccessFlags flags) {
    return {thread.block->serial, launch_clock.now, static_cast<std::uint32_t>(site), thread.id,
            flags};
}

/// Of two that are not ordered with the first, keeps the one further from it.
[[gnu::always_inline]] inline void keep_second(const Record& first, Record& second,
                                               const Record& record, const Thread& thread,
                                               bool shared) {
    const auto distance = [&](const Record& other) __attribute__((always_inline)) {
        if (first.block != other.block)
            return std::min(first.block, other.block) < thread.launch->first_block ? 4 : 3;
        return first.thread / kWarpSize != other.thread / kWarpSize
                   ? 2
                   : int{first.thread != other.thread};
    };
    if (distance(record) >= distance(second) || is_plainly_before(second, thread, shared))
        second = record;
}

/// Whether both are atomics, but one of them is not atomic for the other's block.
inline bool is_out_of_scope(const Access& access, const Record& earlier) {
    constexpr AccessFlags kHasScope = IsAtomic | AtomicLoad;
    return ((access.flags | earlier.flags) & BlockScoped) != 0 && (access.flags & kHasScope) != 0 &&
           (earlier.flags & kHasScope) != 0 && earlier.block != access.thread->block->serial;
}

enum class Conflict { Certain, UnlessPeek, SameValue };
void report_race(Conflict conflict, Region& region, const Access& access, const Record& earlier);

}  // namespace sim
