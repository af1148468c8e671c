// How a checked program ends: by a signal, a failed assertion, or exit().
#pragma once

namespace cudasim {

[[noreturn]] void fail_device_assertion(const char* condition, const char* file, unsigned line);
void note_host_assertion(const char* condition);

/// Writes out what is known and ends the program, as the signal would have.
[[noreturn]] void die(int signal_number);

}  // namespace cudasim
