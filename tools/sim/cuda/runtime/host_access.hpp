// The host's own reads and writes of memory that CUDA allocated.
#pragma once

#include "sim/checks/access.hpp"
#include "sim/cuda/runtime/front_end.hpp"

namespace cudasim {

/// The host function that a stream is running, or 0 while the host runs on its own.
inline constinit thread_local Work host_function = 0;

void check_host_access(Address address, std::size_t size, AccessFlags flags, Site site);

/// The host touched device memory, which would crash it. Returns if the access can go ahead.
void report_host_touch(Region& region, Address address, AccessFlags flags);

}  // namespace cudasim
