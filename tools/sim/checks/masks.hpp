// Warp calls whose masks do not fit the lanes that make them.
#pragma once

#include "sim/checks/reporting.hpp"

namespace sim {

void reset_mask_check(const Block& block);
void check_own_mask(Thread& thread);
void check_members(Thread* lanes, unsigned members);
/// Returns false if no thread of the block waits in a warp call.
bool report_warp_deadlock(const Block& block);

/// Reports the call that the thread waits in, and stops the launch.
[[noreturn]] void report_mask(Thread& thread, const Message& problem,
                              const Thread* other = nullptr);

}  // namespace sim
