// Catches the host's accesses to ranges of its own memory, by protecting their pages.
//
// A page that a range shares with other data needs more care. An access to the other data is let
// through by running that one instruction with the page open. A system call would fail on such a
// page, so Linux's syscall user dispatch stops each one first. Both need x86-64 and a program with
// one thread; otherwise, or when they have cost too much time, only whole pages are guarded.
#pragma once

#include <csignal>

#include "sim/opencl/host/range.hpp"

namespace clsim {

enum class Forbid : std::uint8_t { Nothing, Writes, Everything };

struct Guard {
    Range range;
    Forbid forbid = Forbid::Nothing;  ///< With Nothing, only is_guarded() knows of the range.
};

/// Guards are up while the program's own code runs, and lifted inside OpenCL calls.
void raise_guards(const std::vector<Guard>& guards);
void lift_guards();

/// Whether a guard, up or lifted, overlaps the range. Safe at any time.
bool is_guarded(const Range& range);
bool any_guards();

void note_program_thread();
bool program_has_threads();

/// For the handler of SIGSEGV. Returns true if the fault was an allowed access to a guarded page,
/// which will now succeed.
bool let_through(std::size_t address, void* context);

/// Whether the access that faulted was a write, where the processor tells.
bool fault_was_write(const void* context);

}  // namespace clsim
