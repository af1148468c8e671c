// CUB's warp, block and device algorithms.
// slow: each algorithm is many templates
#include <cub/cub.cuh>

#include "digest.cuh"

constexpr int kThreads = 96;
constexpr int kItems = 3;
constexpr int kTile = kThreads * kItems;

__global__ void in_warps(const int* in, int* out) {
    using Reduce = cub::WarpReduce<float>;
    using Scan = cub::WarpScan<long long>;
    using Odd = cub::WarpReduce<int, 7>;
    __shared__ Reduce::TempStorage reduce[3];
    __shared__ Scan::TempStorage scan[3];
    __shared__ Odd::TempStorage odd[3];
    const int id = threadIdx.x;
    const int warp = id / 32;
    const float sum = Reduce(reduce[warp]).Sum(in[id], 20);
    __syncwarp();
    const float segment = Reduce(reduce[warp]).HeadSegmentedSum(in[id], id % 5 == 0);
    long long before = 0;
    Scan(scan[warp]).ExclusiveSum(in[id], before);
    const int of_seven = id % 32 < 7 ? Odd(odd[warp]).Sum(in[id]) : 0;
    out[id] = id % 32 == 0 ? sum + of_seven : id % 5 == 0 ? segment : before;
}

template <cub::BlockReduceAlgorithm algorithm>
__global__ void reduce_blocks(const int* in, int* out) {
    using Reduce = cub::BlockReduce<int, kThreads, algorithm>;
    __shared__ typename Reduce::TempStorage storage;
    const int value = in[blockIdx.x * kThreads + threadIdx.x];
    const int sum = Reduce(storage).Sum(value);
    __syncthreads();
    const int largest = Reduce(storage).Reduce(value, cuda::maximum<>{}, 50);
    if (threadIdx.x == 0) out[2 * blockIdx.x] = sum, out[2 * blockIdx.x + 1] = largest;
}

template <cub::BlockScanAlgorithm algorithm>
__global__ void sort_and_scan(const int* in, int* out, int valid) {
    using Load = cub::BlockLoad<int, kThreads, kItems, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Sort = cub::BlockRadixSort<int, kThreads, kItems>;
    using Scan = cub::BlockScan<int, kThreads, algorithm>;
    using Store = cub::BlockStore<int, kThreads, kItems, cub::BLOCK_STORE_TRANSPOSE>;
    __shared__ union {
        typename Load::TempStorage load;
        typename Sort::TempStorage sort;
        typename Scan::TempStorage scan;
        typename Store::TempStorage store;
    } storage;
    int items[kItems];
    Load(storage.load).Load(in, items, valid, 1000);
    __syncthreads();
    Sort(storage.sort).Sort(items);
    __syncthreads();
    Scan(storage.scan).InclusiveSum(items, items);
    __syncthreads();
    Store(storage.store).Store(out, items, valid);
}

/// Calls an algorithm once for the size of its storage, and then to run it.
template <class Call>
void with_storage(const Call& call) {
    void* storage = nullptr;
    size_t bytes = 0;
    call(storage, bytes);
    cudaMalloc(&storage, bytes);
    const cudaError_t error = call(storage, bytes);
    if (error != cudaSuccess) printf("%s\n", cudaGetErrorName(error));
    cudaFree(storage);
}
#define RUN(algorithm, ...) \
    with_storage(           \
        [&](void* storage, size_t& bytes) { return algorithm(storage, bytes, __VA_ARGS__); })

int main() {
    const int count = 12001;
    int* in = nullptr;
    int* out = nullptr;
    cudaMalloc(&in, count * sizeof(int));
    cudaMalloc(&out, count * sizeof(int));
    cudaMemcpy(in, scattered(count, 1000).data(), count * sizeof(int), cudaMemcpyHostToDevice);

    in_warps<<<1, kThreads>>>(in, out);
    show("warps", out, kThreads);
    reduce_blocks<cub::BLOCK_REDUCE_WARP_REDUCTIONS><<<3, kThreads>>>(in, out);
    show("BlockReduce", out, 6);
    reduce_blocks<cub::BLOCK_REDUCE_RAKING><<<3, kThreads>>>(in, out);
    show("BlockReduce, raking", out, 6);
    sort_and_scan<cub::BLOCK_SCAN_RAKING><<<1, kThreads>>>(in, out, kTile);
    show("a whole tile", out, kTile);
    sort_and_scan<cub::BLOCK_SCAN_WARP_SCANS><<<1, kThreads>>>(in, out, 200);
    show("part of a tile", out, 200);

    RUN(cub::DeviceReduce::Max, in, out, count);
    show("DeviceReduce", out, 1);
    RUN(cub::DeviceScan::InclusiveSum, in, out, count);
    show("DeviceScan", out, count);
    RUN(cub::DeviceHistogram::HistogramEven, in, out, 11, 0, 1000, count);
    show("DeviceHistogram", out, 10);
    RUN(cub::DeviceRadixSort::SortKeys, in, out, count, 0, 10);
    show("DeviceRadixSort", out, count);
    RUN(cub::DeviceSelect::Unique, out, in + 1, in, count);
    show("DeviceSelect", in, 1001);
    cudaFree(in);
    cudaFree(out);
}
