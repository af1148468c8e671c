// Mistakes that show inside Thrust or CUB stand at the program's call.
// tests/support/marked_cases.hpp says what the marks mean.
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>

#include <cub/block/block_load.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_store.cuh>
#include <string>

using BlockSum = cub::BlockReduce<int, 64>;

__global__ void no_barrier(int* out) {
    __shared__ BlockSum::TempStorage storage;
    const int first = BlockSum(storage).Sum(1);
    const int second = BlockSum(storage).Sum(2);  // finds: reuse race RaceInBlock TempStorage
    if (threadIdx.x == 0) *out = first + second;
}
__global__ void some_threads() {
    __shared__ BlockSum::TempStorage storage;
    if (threadIdx.x < 32) BlockSum(storage).Sum(1);  // finds: some barrier EndsBeforeBarrier All
}
__global__ void wide() {
    __shared__ BlockSum::TempStorage storage;
    BlockSum(storage).Sum(1);  // finds: wide out-of-bounds LibraryIndex
}
__global__ void narrow() {
    __shared__ BlockSum::TempStorage storage;
    BlockSum(storage).Sum(1, 32);
    __syncthreads();
    BlockSum(storage).Sum(1);  // finds: narrow uninitialized Unwritten template's
}
__global__ void local_storage() {
    BlockSum::TempStorage storage;
    BlockSum(storage).Sum(1);  // finds: local uninitialized LocalTempStorage __shared__
}
__global__ void unwritten_item() {
    __shared__ BlockSum::TempStorage storage;
    int items[2];
    items[0] = 1;
    BlockSum(storage).Sum(items);  // finds: item uninitialized UnwrittenLocal
}

struct Less {
    __device__ bool operator()(int a, int b) const { return a < b; }
};

// clean: part-of-a-tile
__global__ void sort_part(int* values, int valid) {
    using Load = cub::BlockLoad<int, 64, 4, cub::BLOCK_LOAD_TRANSPOSE>;
    using Sort = cub::BlockMergeSort<int, 64, 4>;
    __shared__ Load::TempStorage load;
    __shared__ Sort::TempStorage sort;
    int items[4];
    Load(load).Load(values, items, valid);
    Sort(sort).Sort(items, Less(), valid, 1000);
    cub::StoreDirectBlocked(threadIdx.x, values, items, valid);
}

struct AddTo {
    int* total;
    __device__ void operator()(int value) const {
        *total += value;  // finds: functor race RaceInBlock atomicAdd
    }
};

void misuse_thrust(const std::string& name, int* fresh) {
    using thrust::device;
    using thrust::reduce;
    using thrust::transform;
    const thrust::negate<int> negate{};
    thrust::device_vector<int> vector(100, 1);
    int* a = thrust::raw_pointer_cast(vector.data());
    if (name == "functor") thrust::for_each(vector.begin(), vector.end(), AddTo{fresh + 99});
    if (name == "overrun")
        reduce(device, a, a + 101);  // finds: overrun out-of-bounds PastTheEnd range
    if (name == "unwritten")
        reduce(device, fresh, fresh + 100);  // finds: unwritten uninitialized Unwritten
    if (name == "no-policy")
        reduce(a, a + 100);  // finds: no-policy wrong-space HostUsesDevice thrust::device
    if (name == "overlap")
        transform(device, a, a + 9, a + 1, negate);  // finds: overlap race RaceInBlock overlap
    if (name == "grown") {
        vector.resize(1000);
        reduce(device, a, a + 100);  // finds: grown use-after-free UsesFreed grows
    }
    // clean: in-place
    if (name == "in-place") {
        vector.resize(5000);
        thrust::sequence(vector.begin(), vector.end());
        thrust::remove(vector.begin(), vector.end(), 3);
    }
}

int main(int, char** arguments) {
    const std::string name = arguments[1];
    int* fresh = nullptr;
    cudaMalloc(&fresh, 400);
    if (name != "unwritten") cudaMemset(fresh, 0, 400);
    misuse_thrust(name, fresh);
    if (name == "reuse") no_barrier<<<1, 64>>>(fresh);
    if (name == "some") some_threads<<<1, 64>>>();
    if (name == "wide") wide<<<1, 256>>>();
    if (name == "narrow") narrow<<<1, 32>>>();
    if (name == "local") local_storage<<<1, 64>>>();
    if (name == "item") unwritten_item<<<1, 64>>>();
    if (name == "part-of-a-tile") sort_part<<<1, 64>>>(fresh, 99);
    cudaDeviceSynchronize();
    cudaFree(fresh);
}
