// Work runs here as soon as it is queued, but on a GPU it may run any time until something waits
// for it. So each region remembers the work that used it, and every later use must be ordered.
#pragma once

#include "sim/cuda/runtime/core/launch.hpp"

namespace cudasim {

/// The host function that a stream is running, or 0 while the host runs on its own.
inline constinit thread_local Work host_function = 0;

/// Checks a copy, or the host's access if `work` is 0, against the work that used the region.
/// `who` is the subject of the finding's sentence.
void check_against_queued(Region& region, const Rows& rows, bool writes, Work work,
                          const char* who);

void remember_copy(Region& region, CopyUse use);
/// Notes what the running launch did to the regions that it touched.
void remember_kernel_uses(findings::Queue queue);

}  // namespace cudasim
