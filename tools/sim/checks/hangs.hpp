// Tells an endless kernel from a long one.
//
// A kernel is endless when it takes too many steps with no progress, which is a thread's end or a
// first touch of global memory. Both are finite, so every endless kernel is caught, and size alone
// never is.
#pragma once

#include "sim/engine/launch.hpp"

namespace sim {

struct Idleness {
    std::uint64_t steps, rounds;
};
inline constinit Idleness idleness{};

/// Threads take turns, so a pause starts the count again: the limit is on one thread's work. But
/// threads that keep meeting are one loop, and then their work is added up.
inline void note_pause() {
    constexpr std::uint64_t kRoundsThatMakeALoop = 256;
    if (idleness.rounds < kRoundsThatMakeALoop) idleness.steps = 0;
}
inline void note_round() { ++idleness.rounds; }

void reset_watchdog();

/// Set while every step is needed, to find which loop it is that does not end.
inline constinit bool is_finding_loop = false;
/// For a thread that is out of fuel or of stack, and for every step while is_finding_loop.
void watch(Thread& thread, Caller caller);

/// The limit that the learner set, if there is one, holds even for a thread that ends.
inline constinit std::uint64_t step_limit = UINT64_MAX;
[[noreturn]] void report_too_many_steps(Thread& thread);

}  // namespace sim
