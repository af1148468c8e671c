// A thread starts copies from global to shared memory, commits them as a group, and waits for groups.
#ifndef CUDASIM_CUDA_PIPELINE_PRIMITIVES_H
#define CUDASIM_CUDA_PIPELINE_PRIMITIVES_H

#include <stddef.h>

#include "cudasim/builtin.h"

namespace cudasim::ptx {
void copy_async(void* to, const void* from, size_t bytes, size_t zeros);
/// The share of one of a group's threads in a copy of any size, between any memory.
void copy_share_async(void* to, const void* from, size_t bytes, size_t rank, size_t threads,
                      size_t alignment = 1, bool ends_at_once = false);
void commit_copies();
void wait_for_copies(size_t groups_left);
}  // namespace cudasim::ptx

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
CUDASIM_ACCESS void __pipeline_memcpy_async(void* to, const void* from, size_t bytes,
                                            size_t zeros = 0) {
    cudasim::ptx::copy_async(to, from, bytes, zeros);
}
CUDASIM_ACCESS void __pipeline_commit() { cudasim::ptx::commit_copies(); }
CUDASIM_ACCESS void __pipeline_wait_prior(size_t groups) { cudasim::ptx::wait_for_copies(groups); }
// NOLINTEND(bugprone-reserved-identifier)

#endif
