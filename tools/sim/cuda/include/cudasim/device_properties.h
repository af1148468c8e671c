// What a program can ask about a device and a kernel.
#pragma once

#include <stddef.h>

#include "removed.h"

#define CUDASIM_NOW_ATTRIBUTE(field, attribute)    \
    int field CUDASIM_REMOVED("the field " #field, \
                              "cudaDeviceGetAttribute with cudaDevAttr" #attribute)

struct cudaUUID_t {
    char bytes[16];
};

/// Has the fields that CUDA 13 removed as well, since most books and courses print them.
struct cudaDeviceProp {
    char name[256];
    cudaUUID_t uuid;
    size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment, texturePitchAlignment;
    size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    size_t reservedSharedMemPerBlock, surfaceAlignment;
    int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int maxThreadsDim[3], maxGridSize[3];
    int maxTexture1D, maxTexture2D[2], maxTexture3D[3], maxTexture2DLinear[3];
    int maxTexture1DLayered[2], maxTexture2DLayered[3];
    int memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, asyncEngineCount;
    int integrated, canMapHostMemory, concurrentKernels, ECCEnabled, tccDriver, unifiedAddressing;
    int pciBusID, pciDeviceID, pciDomainID, isMultiGpuBoard, multiGpuBoardGroupID;
    int streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported;
    int managedMemory, concurrentManagedAccess, pageableMemoryAccess, hostRegisterSupported;
    int computePreemptionSupported, cooperativeLaunch, memoryPoolsSupported;
    int canUseHostPointerForRegisteredMem, directManagedMemAccessFromHost;
    int accessPolicyMaxWindowSize, hostRegisterReadOnlySupported;
    // These describe what the simulator does not have, so they are 0.
    char luid[8];
    unsigned luidDeviceNodeMask, gpuDirectRDMAFlushWritesOptions, memoryPoolSupportedHandleTypes;
    unsigned gpuPciDeviceID, gpuPciSubsystemID;
    int maxTexture1DMipmap, maxTexture2DMipmap[2], maxTexture2DGather[2], maxTexture3DAlt[3];
    int maxTextureCubemap, maxTextureCubemapLayered[2], maxSurface1D, maxSurface2D[2];
    int maxSurface3D[3], maxSurface1DLayered[2], maxSurface2DLayered[3], maxSurfaceCubemap;
    int maxSurfaceCubemapLayered[2], sparseCudaArraySupported, deferredMappingCudaArraySupported;
    int hostNativeAtomicSupported, pageableMemoryAccessUsesHostPageTables, ipcEventSupported;
    int timelineSemaphoreInteropSupported, gpuDirectRDMASupported, gpuDirectRDMAWritesOrdering;
    int clusterLaunch, unifiedFunctionPointers, mpsEnabled;
    int deviceNumaConfig, deviceNumaId, hostNumaId, hostNumaMultinodeIpcSupported;
    CUDASIM_NOW_ATTRIBUTE(clockRate, ClockRate);
    CUDASIM_NOW_ATTRIBUTE(memoryClockRate, MemoryClockRate);
    CUDASIM_NOW_ATTRIBUTE(computeMode, ComputeMode);
    CUDASIM_NOW_ATTRIBUTE(kernelExecTimeoutEnabled, KernelExecTimeout);
    CUDASIM_NOW_ATTRIBUTE(singleToDoublePrecisionPerfRatio, SingleToDoublePrecisionPerfRatio);
    CUDASIM_NOW_ATTRIBUTE(maxTexture1DLinear, MaxTexture1DLinearWidth);
    int deviceOverlap CUDASIM_REMOVED("the field deviceOverlap", "the field asyncEngineCount");
    int cooperativeMultiDeviceLaunch CUDASIM_REMOVED("the field cooperativeMultiDeviceLaunch",
                                                     "one cooperative launch for each device");
};
#undef CUDASIM_NOW_ATTRIBUTE

// Each attribute, its number, and the property that answers it.
#define CUDASIM_ATTRIBUTES(X)                                                              \
    X(MaxThreadsPerBlock, 1, maxThreadsPerBlock)                                           \
    X(MaxBlockDimX, 2, maxThreadsDim[0])                                                   \
    X(MaxBlockDimY, 3, maxThreadsDim[1])                                                   \
    X(MaxBlockDimZ, 4, maxThreadsDim[2])                                                   \
    X(MaxGridDimX, 5, maxGridSize[0])                                                      \
    X(MaxGridDimY, 6, maxGridSize[1])                                                      \
    X(MaxGridDimZ, 7, maxGridSize[2])                                                      \
    X(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                                       \
    X(TotalConstantMemory, 9, totalConstMem)                                               \
    X(WarpSize, 10, warpSize)                                                              \
    X(MaxPitch, 11, memPitch)                                                              \
    X(MaxRegistersPerBlock, 12, regsPerBlock)                                              \
    X(ClockRate, 13, clockRate)                                                            \
    X(TextureAlignment, 14, textureAlignment)                                              \
    X(GpuOverlap, 15, deviceOverlap)                                                       \
    X(MultiProcessorCount, 16, multiProcessorCount)                                        \
    X(KernelExecTimeout, 17, kernelExecTimeoutEnabled)                                     \
    X(Integrated, 18, integrated)                                                          \
    X(CanMapHostMemory, 19, canMapHostMemory)                                              \
    X(ComputeMode, 20, computeMode)                                                        \
    X(MaxTexture1DWidth, 21, maxTexture1D)                                                 \
    X(MaxTexture2DWidth, 22, maxTexture2D[0])                                              \
    X(MaxTexture2DHeight, 23, maxTexture2D[1])                                             \
    X(MaxTexture3DWidth, 24, maxTexture3D[0])                                              \
    X(MaxTexture3DHeight, 25, maxTexture3D[1])                                             \
    X(MaxTexture3DDepth, 26, maxTexture3D[2])                                              \
    X(ConcurrentKernels, 31, concurrentKernels)                                            \
    X(EccEnabled, 32, ECCEnabled)                                                          \
    X(PciBusId, 33, pciBusID)                                                              \
    X(PciDeviceId, 34, pciDeviceID)                                                        \
    X(TccDriver, 35, tccDriver)                                                            \
    X(MemoryClockRate, 36, memoryClockRate)                                                \
    X(GlobalMemoryBusWidth, 37, memoryBusWidth)                                            \
    X(L2CacheSize, 38, l2CacheSize)                                                        \
    X(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)                        \
    X(AsyncEngineCount, 40, asyncEngineCount)                                              \
    X(UnifiedAddressing, 41, unifiedAddressing)                                            \
    X(PciDomainId, 50, pciDomainID)                                                        \
    X(TexturePitchAlignment, 51, texturePitchAlignment)                                    \
    X(MaxTexture1DLinearWidth, 69, maxTexture1DLinear)                                     \
    X(ComputeCapabilityMajor, 75, major)                                                   \
    X(ComputeCapabilityMinor, 76, minor)                                                   \
    X(StreamPrioritiesSupported, 78, streamPrioritiesSupported)                            \
    X(GlobalL1CacheSupported, 79, globalL1CacheSupported)                                  \
    X(LocalL1CacheSupported, 80, localL1CacheSupported)                                    \
    X(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor)                    \
    X(MaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor)                            \
    X(ManagedMemory, 83, managedMemory)                                                    \
    X(IsMultiGpuBoard, 84, isMultiGpuBoard)                                                \
    X(SingleToDoublePrecisionPerfRatio, 87, singleToDoublePrecisionPerfRatio)              \
    X(PageableMemoryAccess, 88, pageableMemoryAccess)                                      \
    X(ConcurrentManagedAccess, 89, concurrentManagedAccess)                                \
    X(ComputePreemptionSupported, 90, computePreemptionSupported)                          \
    X(CooperativeLaunch, 95, cooperativeLaunch)                                            \
    X(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)                            \
    X(HostRegisterSupported, 99, hostRegisterSupported)                                    \
    X(MaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor)                         \
    X(ReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock)                        \
    X(SurfaceAlignment, 30, surfaceAlignment)                                              \
    X(MultiGpuBoardGroupID, 85, multiGpuBoardGroupID)                                      \
    X(HostNativeAtomicSupported, 86, hostNativeAtomicSupported)                            \
    X(CanUseHostPointerForRegisteredMem, 91, canUseHostPointerForRegisteredMem)            \
    X(PageableMemoryAccessUsesHostPageTables, 100, pageableMemoryAccessUsesHostPageTables) \
    X(DirectManagedMemAccessFromHost, 101, directManagedMemAccessFromHost)                 \
    X(MaxPersistingL2CacheSize, 108, persistingL2CacheMaxSize)                             \
    X(MaxAccessPolicyWindowSize, 109, accessPolicyMaxWindowSize)                           \
    X(ClusterLaunch, 120, clusterLaunch)                                                   \
    X(MemoryPoolsSupported, 115, memoryPoolsSupported)

enum cudaDeviceAttr {
#define CUDASIM_ATTRIBUTE(name, number, property) cudaDevAttr##name = (number),
    CUDASIM_ATTRIBUTES(CUDASIM_ATTRIBUTE)
#undef CUDASIM_ATTRIBUTE
};

enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess,
};

enum cudaLimit {
    cudaLimitStackSize,
    cudaLimitPrintfFifoSize,
    cudaLimitMallocHeapSize,
    cudaLimitMaxL2FetchGranularity = 5,
    cudaLimitPersistingL2CacheSize,
};

struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
    int maxDynamicSharedSizeBytes, preferredShmemCarveout;
};

enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout = 9,
};

enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxL1 = 0,
    cudaSharedmemCarveoutMaxShared = 100,
};

enum cudaFuncCache {
    cudaFuncCachePreferNone,
    cudaFuncCachePreferShared,
    cudaFuncCachePreferL1,
    cudaFuncCachePreferEqual,
};

enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte,
};
