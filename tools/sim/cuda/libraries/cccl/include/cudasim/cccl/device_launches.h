// Thrust 1 launches a kernel from device code when it is given thrust::device there.
#ifndef CUDASIM_CCCL_DEVICE_LAUNCHES_H
#define CUDASIM_CCCL_DEVICE_LAUNCHES_H

// Programs must not find these declared, so they are in the libraries' own namespaces.
namespace thrust {

inline void* cudaGetParameterBuffer(size_t /*alignment*/, size_t /*size*/) {
    cudasim::not_modelled("thrust::device in a kernel (use thrust::seq)");
}
template <class... Arguments>
cudaError_t cudaLaunchDevice(Arguments... /*arguments*/) {
    return cudaErrorNotSupported;
}

}  // namespace thrust

namespace cub {
// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is CUDA's.
inline cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance() { return cudaErrorNotSupported; }
}  // namespace cub

#endif
