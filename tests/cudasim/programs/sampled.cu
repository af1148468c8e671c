// Launches of which only a sample of blocks is checked. The argument chooses a case.
#include <string>

constexpr int kBlocks = 64, kThreads = 64, kCount = kBlocks * kThreads;

struct Greeting {
    Greeting() { printf("once\n"); }
} greeting;

static __device__ int total;
__constant__ int weights[2] = {1, 3};
namespace {
__device__ unsigned tickets;
}

__device__ int count_call() {
    static int calls = 0;
    return atomicAdd(&calls, 1) + 1;
}

__global__ void fill(int* values) {
    const int i = blockIdx.x * kThreads + threadIdx.x;
    values[i] = kCount - i;
}

template <int kScale>
__global__ void sum(const int* __restrict__ values, int* result) {
    __shared__ int warp_sums[kThreads / 32];
    extern __shared__ int mirror[];
    mirror[threadIdx.x] = values[blockIdx.x * kThreads + threadIdx.x];
    __syncthreads();
    int parts[2] = {mirror[kThreads - 1 - threadIdx.x], 0};
    for (int step = 16; step > 0; step /= 2) parts[0] += __shfl_down_sync(~0U, parts[0], step);
    if (threadIdx.x % 32 == 0) warp_sums[threadIdx.x / 32] = parts[0] * weights[1] * kScale;
    __syncthreads();
    if (threadIdx.x != 0) return;
    atomicAdd(&total, warp_sums[0] + warp_sums[1]);
    const int calls = count_call();
    __threadfence();
    if (atomicAdd(&tickets, 1) != kBlocks - 1) return;
    result[0] = atomicAdd(&total, 0);
    result[1] = calls;
}

__global__ void gather(const int* from, const int* values, int* out) {
    const int i = blockIdx.x * kThreads + threadIdx.x;
    out[i] = values[from[(i + kCount / 3) % kCount] - 1];
}

__global__ void overrun(int* values) {
    values[blockIdx.x * kThreads + threadIdx.x + 1] = 0;  // fault: overrun
}

__global__ void crash(int* values, int* null) {
    if (blockIdx.x == 7) values = null;
    values[blockIdx.x * kThreads + threadIdx.x] = 0;  // fault: crash
}

/// The first thread of each block waits for the last.
__global__ void hand_over(int* out) {
    __shared__ volatile int is_ready;
    if (threadIdx.x == 0) is_ready = 0;
    __syncthreads();
    if (threadIdx.x == kThreads - 1) is_ready = 1;
    if (threadIdx.x != 0) return;
    while (is_ready == 0) continue;
    atomicAdd(out, 1);
}

/// Counts the blocks that run optimized code, since only an optimizer knows the value of `zero`.
__global__ void tell_builds(int* unchecked) {
    int zero = 0;
    if (threadIdx.x == 0) atomicAdd(unchecked, __builtin_constant_p(zero));
}

int main(int /*count*/, char** arguments) {
    const std::string name = arguments[1];
    int *values = nullptr, *out = nullptr;
    cudaMalloc(&values, kCount * sizeof(int));
    cudaMalloc(&out, kCount * sizeof(int));
    if (name == "stale") cudaMemset(values, 0, kCount * sizeof(int));
    if (name == "spin" || name == "optimized") cudaMemset(out, 0, 2 * sizeof(int));
    fill<<<kBlocks, kThreads>>>(values);
    if (name == "sum") sum<2><<<kBlocks, kThreads, kThreads * sizeof(int)>>>(values, out);
    if (name == "gather" || name == "stale" || name == "assert")
        gather<<<kBlocks, kThreads>>>(values, values, out);
    if (name == "overrun") overrun<<<kBlocks, kThreads>>>(out);
    if (name == "crash") crash<<<kBlocks, kThreads>>>(out, nullptr);
    if (name == "spin") hand_over<<<kBlocks, kThreads>>>(out);
    if (name == "optimized") tell_builds<<<kBlocks, kThreads>>>(out);
    int result[2] = {};
    if (cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    assert(name != "assert" || result[0] == kCount / 3 + 1);
    printf("%d %d\n", result[0], result[1]);
    cudaFree(values);
    cudaFree(out);
}
