// A copy that the threads of a group share, and wait for together.
#ifndef CUDASIM_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define CUDASIM_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include <cooperative_groups.h>
#include <cuda_pipeline_primitives.h>

namespace cooperative_groups {

template <class Group, class T>
CUDASIM_ACCESS void memcpy_async(const Group& group, T* to, const T* from, size_t bytes) {
    cudasim::ptx::copy_share_async(to, from, bytes, group.thread_rank(), group.size());
    __pipeline_commit();
}

template <class Group, class T>
CUDASIM_ACCESS void memcpy_async(const Group& group, T* to, size_t room, const T* from,
                                 size_t count) {
    cooperative_groups::memcpy_async(group, to, from, ::min(room, count) * sizeof(T));
}

template <unsigned groups_left, class Group>
CUDASIM_ACCESS void wait_prior(const Group& group) {
    __pipeline_wait_prior(groups_left);
    group.sync();
}

template <class Group>
CUDASIM_ACCESS void wait(const Group& group) {
    wait_prior<0>(group);
}

}  // namespace cooperative_groups

#endif
