// Tells an endless kernel from a long one.
//
// Work is counted in steps: one for a basic block, and a few for an access or a switch. A kernel is
// endless when it takes too many steps with no progress, which is a thread's end or a first touch
// of global memory. Both are finite, so every endless kernel is caught, and size alone never is.
#pragma once

#include "sim/cuda/runtime/core/launch.hpp"

namespace cudasim {

/// A thread takes this many steps between visits to the watchdog.
constexpr std::int64_t fuel_quantum = 1024;

struct Idleness {
    std::uint64_t steps, rounds;
};
inline constinit Idleness idleness{};

/// Threads take turns, so a pause starts the count again: the limit is on one thread's work. But
/// threads that keep meeting are one loop, and then their work is added up.
inline void note_pause() {
    constexpr std::uint64_t rounds_that_make_a_loop = 256;
    if (idleness.rounds < rounds_that_make_a_loop) idleness.steps = 0;
}
inline void note_round() { ++idleness.rounds; }

void reset_watchdog();
/// For a thread that is out of fuel or of stack, or is being watched to find its loop.
void watch(Thread& thread, Caller caller);
inline constinit bool finding_loop = false;

}  // namespace cudasim
