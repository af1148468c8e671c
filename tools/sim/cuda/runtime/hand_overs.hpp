// A stream's host function may tell the rest of the program that the stream has got this far: by an
// atomic or volatile variable, a mutex, a semaphore or a new thread.
// Whoever hears that has waited for the stream.
#pragma once

#include "sim/cuda/runtime/host_access.hpp"

namespace cudasim {

inline constinit bool has_hand_overs = false;

void remember_hand_over(const volatile void* signal);
void wait_for_hand_over(const volatile void* signal);

inline void note_signal_sent(const volatile void* signal) {
    if (mode == Mode::Host && host_function != 0) remember_hand_over(signal);
}

inline void note_signal_heard(const volatile void* signal) {
    if (mode == Mode::Host && host_function == 0 && has_hand_overs) wait_for_hand_over(signal);
}

}  // namespace cudasim
