// Where threads wait for one another: block and grid barriers, and the calls of a warp.
#pragma once

#include "sim/cuda/runtime/core/launch.hpp"

namespace cudasim {

/// A thread has ended. Those that waited only for it go on, or are found to be in error.
void leave_barriers(Thread& thread);
void leave_warp(Thread& thread);

/// Once nothing else can run, answers the lanes that asked which are active. False if none had.
bool converge_warps(Block& block);

/// A hash of the calls that led to `caller`. Two threads are at the same barrier only if these
/// match, so a helper function's barrier is a different one for each place that calls the helper.
std::uint64_t path_to(const Thread& thread, Caller caller);

// The findings. Those that return have set Launch::stopped, or are warnings.
[[noreturn]] void report_different_barriers(const Thread& first, const Thread& second);
[[noreturn]] void report_skipped_barrier(const Thread& waiter, const Thread& ended);
void warn_of_early_return(const Thread& waiter, const Thread& ended);
[[noreturn]] void report_plain_grid_sync(const Thread& thread);
void report_deadlock(Block& block);
void report_mask(const Thread& thread, bool is_error, const std::string& problem,
                 const Thread* other = nullptr);

}  // namespace cudasim
