// malloc and new: in kernels, and what is known of the host's.
#pragma once

#include "sim/cuda/runtime/front_end.hpp"

namespace cudasim {

inline constinit std::size_t device_heap_limit = 8 << 20;

void* allocate_on_device(std::size_t size);
/// Handles a free() or delete of memory that is not the C library's. Returns false if it is.
bool free_known_block(void* block, const char* how);

/// The sizes of recent host allocations, so that a copy which overruns one can be named. A newer
/// block may push an older one out; that costs a finding, never a false one.
struct HostBlock {
    const void* start;
    std::size_t size;
};
inline constinit HostBlock host_blocks[4093] = {};

[[gnu::always_inline]] inline HostBlock& host_block_slot(const void* start) {
    return host_blocks[reinterpret_cast<Address>(start) % (sizeof host_blocks / sizeof(HostBlock))];
}
[[gnu::always_inline]] inline void remember_host_block(const void* start, std::size_t size) {
    host_block_slot(start) = {start, size};
}
[[gnu::always_inline]] inline void forget_host_block(const void* start) {
    if (host_block_slot(start).start == start) host_block_slot(start) = {};
}

/// The variables that the rewriter saw being given to the call that is about to run.
inline constinit thread_local HostBlock copied_variables[2] = {};

/// The size of the host allocation or variable that starts at `start`, or SIZE_MAX if it is not
/// known.
std::size_t host_block_size(const void* start);

}  // namespace cudasim
