#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

#include <algorithm>
#include <cub/block/block_reduce.cuh>
#include <stdexcept>

#include "task.hpp"

constexpr int kBlock = 256;

// Given: at least one block, because a launch of no blocks is an error.
int blocks_for(int n) { return n / kBlock + 1; }

// ---- Step 1: managed memory ----

// Given.
__global__ void square(float* values, int n) {
    const int i = blockIdx.x * kBlock + threadIdx.x;
    if (i < n) values[i] *= values[i];
}

void run_squares(const float* in, float* out, int n) {
    if (n == 0) return;  // a managed allocation cannot be empty
    // TODO: Allocate managed memory, and fill it from in with std::copy_n. Launch square on it, and
    // copy the result to out. Use no cudaMemcpy. (8 lines)
    float* values = nullptr;
    CUDA_CHECK(cudaMallocManaged(&values, n * sizeof(float)));
    std::copy_n(in, n, values);
    square<<<blocks_for(n), kBlock>>>(values, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    std::copy_n(values, n, out);
    CUDA_CHECK(cudaFree(values));
    // END
}

// ---- Step 2: Thrust ----

int count_distinct(int* keys, int n) {
    // TODO: Sort the keys on the device, remove the repeats, and return how many are left. (3 lines)
    thrust::sort(thrust::device, keys, keys + n);
    const int* end = thrust::unique(thrust::device, keys, keys + n);
    return static_cast<int>(end - keys);
    // STARTS AS
    // return 0;
    // END
}

// ---- Step 3: CUB inside a kernel ----

// A thread for each element.
__global__ void add_distances(const int* a, const int* b, int* distance, int n) {
    // TODO: Add up this block's differences with cub::BlockReduce. Then let one thread add the
    // block's sum to *distance. (6 lines)
    using BlockReduce = cub::BlockReduce<int, kBlock>;
    __shared__ BlockReduce::TempStorage storage;
    const int at = blockIdx.x * kBlock + threadIdx.x;
    const int mine = at < n ? abs(a[at] - b[at]) : 0;
    const int sum = BlockReduce(storage).Sum(mine);
    if (threadIdx.x == 0) atomicAdd(distance, sum);
    // END
}

// Given.
void launch_distance(const int* a, const int* b, int* distance, int n) {
    CUDA_CHECK(cudaMemsetAsync(distance, 0, sizeof(int)));
    add_distances<<<blocks_for(n), kBlock>>>(a, b, distance, n);
    CUDA_CHECK(cudaGetLastError());
}

// ---- Step 4: cuBLAS ----

// Given.
void check(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
}

void launch_product(cublasHandle_t cublas, const float* a, const float* b, float* c, int m, int n,
                    int k) {
    // TODO: Call cublasSgemm. It sees each of our matrices transposed. (4 lines)
    const float alpha = 1;
    const float beta = 0;
    check(cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &alpha, b, n, a, k, &beta, c, n));
    // END
}
