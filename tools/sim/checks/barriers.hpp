// Barriers that not every thread of a block reaches.
#pragma once

#include "sim/checks/reporting.hpp"
#include "sim/engine/slots.hpp"

namespace sim {

/// For each thread, a hash of how far it is in each loop that holds a barrier. A front end that can
/// see the loops keeps it.
inline constinit PerThread<std::uint64_t> loop_turns;

void reset_barrier_check(const Block& block);
void note_ended(Thread& thread);
void check_unusual_arrival(Thread& thread);
void check_all_arrived(Block& block);
void report_missed_grid_barrier(const Block& block);

[[gnu::always_inline]] inline bool is_at_same_barrier(const Thread& one, const Thread& other) {
    return one.path == other.path && loop_turns[one] == loop_turns[other];
}

[[gnu::always_inline]] inline void check_arrival(Thread& thread) {
    const Block& block = *thread.block;
    if (block.barrier.whole_grid || !is_at_same_barrier(thread, *block.first_waiter))
        check_unusual_arrival(thread);
}

/// A finding at the call where a thread waits. It gets the field "thread".
Draft waiting_draft(const Thread& waiter, Message message);
/// Threads that do not meet explain all that is suspected so far.
void publish_broken(const Draft& draft);

}  // namespace sim
