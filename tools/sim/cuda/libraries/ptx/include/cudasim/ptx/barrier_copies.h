// libcu++'s copies that a barrier waits for. They end at once, and the barrier orders them like any
// other write. <cuda/barrier> includes this file.
#ifndef CUDASIM_PTX_BARRIER_COPIES_H
#define CUDASIM_PTX_BARRIER_COPIES_H

#include <cuda_pipeline_primitives.h>

namespace cuda {

template <size_t alignment>
struct aligned_size_t {
    static constexpr size_t align = alignment;
    size_t value;

    CUDASIM_PURE explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
    CUDASIM_PURE constexpr operator size_t() const { return value; }
};

namespace copying {

/// The alignment that a size promises for both pointers.
template <class Size>
inline constexpr size_t promised = 1;
template <size_t alignment>
inline constexpr size_t promised<aligned_size_t<alignment>> = alignment;

template <class Size>
CUDASIM_ACCESS void copy_share(void* to, const void* from, Size bytes, size_t rank, size_t threads,
                               bool ends_at_once) {
    cudasim::ptx::copy_share_async(to, from, bytes, rank, threads, promised<Size>, ends_at_once);
}

}  // namespace copying

template <class Size, thread_scope scope, class Completion>
CUDASIM_ACCESS void memcpy_async(void* to, const void* from, Size bytes,
                                 barrier<scope, Completion>& /*ended*/) {
    copying::copy_share(to, from, bytes, 0, 1, true);
}

template <class Group, class Size, thread_scope scope, class Completion>
CUDASIM_ACCESS void memcpy_async(const Group& group, void* to, const void* from, Size bytes,
                                 barrier<scope, Completion>& /*ended*/) {
    copying::copy_share(to, from, bytes, group.thread_rank(), group.size(), true);
}

}  // namespace cuda

#endif
