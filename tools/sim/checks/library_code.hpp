// The code of Thrust and CUB: what the checks allow to it that they would not allow to a program,
// and what to advise when a program's mistake shows inside it.
#pragma once

#include "sim/checks/access.hpp"
#include "sim/checks/reporting.hpp"

namespace sim {

/// While a library's kernel runs, the host's calls that launched it. Findings lead back to them.
inline constinit const Backtrace* library_call = nullptr;

/// Whether the instruction is in a function of Thrust or CUB.
bool is_in_library(Site site);

/// Whether the library may well ignore what it reads here, so that it need not have been written.
bool is_speculative_read(const Region& region, const Access& access);
bool is_speculative_read_of_local(const Access& access);

/// If the mistake shows inside a library, makes the draft's place and advice those of the call.
void blame_the_call(Draft& draft);

}  // namespace sim
