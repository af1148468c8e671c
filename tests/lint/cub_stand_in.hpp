// The headers of CUB and Thrust need nvcc, so clang-tidy reads lesson 25 and the benchmark's peers
// against these declarations. The tests also build them with the real libraries.
#pragma once

#include <cuda_runtime.h>

#include <functional>
#include <tuple>

#define CUB_VERSION 300000

namespace cuda {
namespace std = ::std;
}

namespace cub {

struct AnyCall {
    template <typename... Arguments>
    cudaError_t operator()(const Arguments&...) const;
};

struct AnyDevice {
    static const AnyCall ExclusiveSum, HistogramEven, If, SortKeys, SortPairs, Sum, Transform;
};

using DeviceHistogram = AnyDevice;
using DeviceRadixSort = AnyDevice;
using DeviceReduce = AnyDevice;
using DeviceScan = AnyDevice;
using DeviceSelect = AnyDevice;
using DeviceTransform = AnyDevice;

template <typename T, int threads>
struct BlockReduce {
    struct TempStorage {};
    explicit BlockReduce(TempStorage&);
    T Sum(T);
};

}  // namespace cub

namespace thrust {

struct Device {};
constexpr Device device;
void sort(Device, int*, int*);
int* unique(Device, int*, int*);

}  // namespace thrust
