// The one simulated device: its properties, flags and limits.
#include <bit>
#include <cstring>

#include "cudasim/device_properties.h"
#include "findings/sentences/cuda_rules.hpp"
#include "sim/checks/recursion.hpp"
#include "sim/cuda/runtime/api/capture.hpp"
#include "sim/cuda/runtime/api/reset.hpp"
#include "sim/cuda/runtime/device_calls.hpp"
#include "sim/cuda/runtime/heaps.hpp"
#include "sim/cuda/runtime/leaks.hpp"
#include "sim/cuda/runtime/managed_access.hpp"
#include "sim/engine/limits.hpp"
#include "sim/engine/small_device.hpp"

namespace cudasim {
namespace {

constexpr int kSimulatedVersion = 13000;
constexpr std::size_t kLargestStack = 512 << 10;
constinit unsigned device_flags = 0;
constexpr std::size_t kDefaultStack = 1024;
constexpr std::size_t kDefaultPrintfBuffer = 1 << 20;
constinit std::size_t printf_limit = kDefaultPrintfBuffer;

void make_small(cudaDeviceProp& p) {
    p.multiProcessorCount = 1;
    for (int* value : {&p.warpSize, &p.clockRate, &p.maxThreadsPerBlock, &p.maxThreadsDim[0]})
        *value /= 2;
    for (std::size_t* bytes : {&p.totalGlobalMem, &p.sharedMemPerBlock, &p.totalConstMem})
        *bytes /= 2;
}

cudaDeviceProp device_properties() {
    cudaDeviceProp p{};
    std::strcpy(p.name, "GPU Workbook simulator");
    p.major = 9;
    p.totalGlobalMem = limits::kMemory;
    p.totalConstMem = limits::kConstantMemory;
    p.memPitch = 0x7fffffff;
    p.textureAlignment = p.surfaceAlignment = limits::kTextureAlignment;
    p.texturePitchAlignment = limits::kTexturePitchAlignment;
    p.sharedMemPerBlock = limits::kSharedPerBlock;
    p.sharedMemPerBlockOptin = limits::kSharedPerBlockOptIn;
    p.sharedMemPerMultiprocessor = limits::kSharedPerMultiprocessor;
    p.reservedSharedMemPerBlock = limits::kSharedReservedPerBlock;
    p.multiProcessorCount = limits::kMultiprocessors;
    p.warpSize = 32;
    p.regsPerBlock = p.regsPerMultiprocessor = 65536;
    p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = limits::kThreadsPerBlock;
    p.maxThreadsDim[2] = limits::kBlockDepth;
    p.maxThreadsPerMultiProcessor = limits::kThreadsPerMultiprocessor;
    p.maxBlocksPerMultiProcessor = limits::kBlocksPerMultiprocessor;
    p.maxGridSize[0] = limits::kGridWidth;
    p.maxGridSize[1] = p.maxGridSize[2] = limits::kGridHeight;
    p.maxTexture1D = p.maxTexture2D[0] = p.maxTexture2DLinear[0] = 131072;
    p.maxTexture2D[1] = 65536;
    p.maxTexture2DLinear[1] = 65000;
    p.maxTexture2DLinear[2] = 2097120;
    p.maxTexture3D[0] = p.maxTexture3D[1] = p.maxTexture3D[2] = 16384;
    p.maxTexture1DLinear = 1 << 28;
    p.clockRate = 1'500'000;
    p.memoryClockRate = 4'000'000;
    p.memoryBusWidth = 256;
    p.l2CacheSize = 4 << 20;
    p.persistingL2CacheMaxSize = p.l2CacheSize / 2;
    p.accessPolicyMaxWindowSize = 128 << 20;
    p.asyncEngineCount = p.singleToDoublePrecisionPerfRatio = 2;
    p.canMapHostMemory = p.concurrentKernels = p.unifiedAddressing = p.deviceOverlap = 1;
    p.streamPrioritiesSupported = p.globalL1CacheSupported = p.localL1CacheSupported = 1;
    p.managedMemory = p.concurrentManagedAccess = p.hostRegisterSupported = 1;
    p.computePreemptionSupported = p.cooperativeLaunch = p.memoryPoolsSupported = 1;
    p.canUseHostPointerForRegisteredMem = p.hostRegisterReadOnlySupported = 1;
    if (poses_as_small_device()) make_small(p);
    return p;
}

void check_device(const Call& call, int device) {
    if (device == 0) return;
    call.refuse(cudaErrorInvalidDevice, say::kNoSuchDevice({{"device", device}}));
}

template <class T>
cudaError_t answer(const char* name, T* result, T value) {
    return api_call(name, [&](Call& call) {
        call.need(result);
        *result = value;
    });
}

std::size_t& limit_value(const Call& call, cudaLimit limit) {
    if (limit == cudaLimitStackSize) return stack_limit;
    if (limit == cudaLimitPrintfFifoSize) return printf_limit;
    if (limit == cudaLimitMallocHeapSize) return device_heap_limit;
    static std::size_t fetch_granularity = 64, persisting_bytes = 0;  // Only hints to a cache.
    if (limit == cudaLimitMaxL2FetchGranularity) return fetch_granularity;
    if (limit == cudaLimitPersistingL2CacheSize) return persisting_bytes;
    call.refuse(cudaErrorInvalidValue, say::kUnknownLimit);
}

}  // namespace
}  // namespace cudasim

using namespace cudasim;

cudaError_t cudaGetDeviceCount(int* count) {
    if (count == nullptr) return answer(__func__, count, 1);
    *count = 1;  // Even after a fault: it does not use the device.
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) { return answer(__func__, device, 0); }
cudaError_t cudaGetDeviceFlags(unsigned* flags) {
    return answer(__func__, flags, device_flags | cudaDeviceMapHost);
}
cudaError_t cudaDriverGetVersion(int* version) {
    return answer(__func__, version, kSimulatedVersion);
}
cudaError_t cudaRuntimeGetVersion(int* version) {
    return answer(__func__, version, kSimulatedVersion);
}
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
    return answer(__func__, device, 0);
}

cudaError_t cudaSetDevice(int device) {
    return api_call(__func__, [&](Call& call) { check_device(call, device); });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    return api_call(__func__, [&](Call& call) {
        constexpr unsigned kSchedules = 7;
        call.check_flags(flags <= 0xff && std::popcount(flags & kSchedules) <= 1);
        device_flags = flags;
    });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    return api_call(__func__, [&](Call& call) {
        call.need(properties);
        check_device(call, device);
        *properties = device_properties();
    });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    return api_call(__func__, [&](Call& call) {
        call.need(value);
        check_device(call, device);
        if (attribute == cudaDevAttrConcurrentManagedAccess) excuse_managed_access();
        const cudaDeviceProp properties = device_properties();
        switch (attribute) {
#define CUDASIM_ATTRIBUTE(name, number, property)       \
    case number:                                        \
        *value = static_cast<int>(properties.property); \
        return;
            CUDASIM_ATTRIBUTES(CUDASIM_ATTRIBUTE)
#undef CUDASIM_ATTRIBUTE
        }
        call.refuse(cudaErrorInvalidValue, say::kUnknownAttribute);
    });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    return api_call(__func__, [&](Call& call) {
        if (limit == cudaLimitMallocHeapSize && has_used_device_heap)
            call.refuse(cudaErrorInvalidValue, say::kHeapLimitTooLate);
        if (limit == cudaLimitPrintfFifoSize && has_used_device_printf)
            call.refuse(cudaErrorInvalidValue, say::kPrintfLimitTooLate);
        if (limit == cudaLimitStackSize && value > kLargestStack) {
            call.refuse(cudaErrorInvalidValue,
                        say::kStackLimitTooLarge({{"bytes", value}, {"limit", kLargestStack}}));
        }
        limit_value(call, limit) = value;
    });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
    return api_call(__func__, [&](Call& call) {
        call.need(value);
        *value = limit_value(call, limit);
    });
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
    return api_call(__func__, [&](Call& call) {
        call.need(can);
        check_device(call, device);
        check_device(call, peer);
        *can = 0;
    });
}

cudaError_t cudaDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
    return api_call(__func__,
                    [&](Call& call) { call.refuse(cudaErrorInvalidDevice, say::kNoSecondDevice); });
}

cudaError_t cudaDeviceDisablePeerAccess(int /*peer*/) {
    return api_call(__func__,
                    [&](Call& call) { call.refuse(cudaErrorInvalidDevice, say::kNoSecondDevice); });
}

cudaError_t cudaDeviceSynchronize() {
    return api_call(__func__, [](Call& call) {
        forbid_any_capture(call);
        wait_for_all();
        Call::check_fault();
    });
}

cudaError_t cudaDeviceReset() {
    const Exclusive exclusive;
    wait_for_all();
    const Backtrace trace = backtrace_here();
    reset_memory(trace);
    destroy_streams(trace);
    destroy_events(trace);
    note_reset();
    device_flags = 0;
    stack_limit = kDefaultStack;
    printf_limit = kDefaultPrintfBuffer;
    device_heap_limit = kDefaultDeviceHeap;
    has_used_device_heap = has_used_device_printf = false;
    forget_handles();
    return cudaSuccess;
}
