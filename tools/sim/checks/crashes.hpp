// How a checked program ends: by a signal, or by exit().
#pragma once

#include "sim/engine/mode.hpp"

namespace sim {

/// Call it before the program's own constructors, so that the report ends after their destructors.
void watch_for_the_end();

void note_host_assertion(const char* condition);

/// In a signal handler, the calls that led to the signal.
Backtrace backtrace_of_signal(const void* context);

/// Writes out what is known and ends the program, as the signal would have.
[[noreturn]] void die(int signal_number);
/// Likewise with status 1, for a program that can get no further.
[[noreturn]] void stop_program();

}  // namespace sim
