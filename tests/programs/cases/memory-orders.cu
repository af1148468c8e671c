// What the race check knows of cuda::atomic_ref's scopes and memory orders.
// tests/support/marked_cases.hpp says what the marks mean.
#include <cstring>
#include <cuda/atomic>
#include <cuda/barrier>

using cuda::memory_order_acquire;
using cuda::memory_order_relaxed;
using cuda::memory_order_release;
template <cuda::thread_scope scope>
using Ref = cuda::atomic_ref<int, scope>;
constexpr auto kThread = cuda::thread_scope_thread;
constexpr auto kBlock = cuda::thread_scope_block;
constexpr auto kDevice = cuda::thread_scope_device;

__device__ bool is_writer() { return blockIdx.x + threadIdx.x == 0; }

template <cuda::thread_scope scope>
__device__ void send(int* a, cuda::memory_order order) {
    a[1] = 42;
    Ref<scope>(a[0]).store(1, order);
}

// clean: release-acquire
// clean: seq-cst
// clean: within-block
template <cuda::thread_scope scope>
__global__ void message(int* a, cuda::memory_order writer, cuda::memory_order reader) {
    if (is_writer()) return send<scope>(a, writer);
    while (Ref<scope>(a[0]).load(reader) == 0) continue;
    a[2] = a[1];
}
__global__ void relaxed_writer(int* a) {
    if (is_writer()) return send<kDevice>(a, memory_order_relaxed);
    while (Ref<kDevice>(a[0]).load(memory_order_acquire) == 0) continue;
    a[2] = a[1];  // finds: relaxed-writer race RaceBetweenBlocks memory_order_release
}
__global__ void relaxed_reader(int* a) {
    if (is_writer()) return send<kDevice>(a, memory_order_release);
    while (Ref<kDevice>(a[0]).load(memory_order_relaxed) == 0) continue;
    a[2] = a[1];  // finds: relaxed-reader race RaceBetweenBlocks memory_order_acquire
}

// clean: fences
__global__ void fences(int* a) {
    if (is_writer()) {
        a[1] = 42;
        cuda::atomic_thread_fence(memory_order_release, kDevice);
        return Ref<kDevice>(a[0]).store(1, memory_order_relaxed);
    }
    while (Ref<kDevice>(a[0]).load(memory_order_relaxed) == 0) continue;
    cuda::atomic_thread_fence(memory_order_acquire, kDevice);
    a[2] = a[1];
}
__global__ void narrow_fence(int* a) {
    if (is_writer()) {
        a[1] = 42;
        cuda::atomic_thread_fence(memory_order_release, kBlock);
        return Ref<kDevice>(a[0]).store(1, memory_order_relaxed);
    }
    Ref<kDevice>(a[0]).wait(0);
    a[2] = a[1];  // finds: narrow-fence race RaceBetweenBlocks scope
}

__global__ void block_sum(int* a) {
    Ref<kBlock> sum(a[0]);
    sum.fetch_add(1, memory_order_relaxed);  // finds: block-sum race BlockAtomic thread_scope_device
}
__global__ void block_load(int* a) {
    if (is_writer()) return Ref<kDevice>(a[0]).store(1, memory_order_relaxed);
    a[2] = Ref<kBlock>(a[0]).load();  // finds: block-load race BlockAtomic thread_scope_device
}
__global__ void thread_sum(int* a) {
    Ref<kThread>(a[0]) += 1;  // finds: thread-sum race RaceInBlock
}
__global__ void plain_write(int* a) {
    if (is_writer()) a[0] = 1;
    a[2 + blockIdx.x] = Ref<kDevice>(a[0]);  // finds: plain-write race RaceBetweenBlocks plain
}
__global__ void overrun(int* a) {
    a[0] = Ref<kDevice>(a[4]).load();  // finds: overrun out-of-bounds PastTheEnd
}
__global__ void misaligned(char* bytes) {
    Ref<kDevice>(*(int*)(bytes + 2)).load();  // finds: misaligned misaligned Misaligned
}
__global__ void unwritten() {
    __shared__ cuda::atomic<int, kBlock> count;
    count++;  // finds: unwritten uninitialized Unwritten
}
__global__ void no_wait(int* a) {
    __shared__ cuda::barrier<kBlock> barrier;
    if (threadIdx.x == 0) init(&barrier, 2);
    __syncthreads();
    a[threadIdx.x] = 1;
    auto token = barrier.arrive();
    a[2 + threadIdx.x] = a[1 - threadIdx.x];  // finds: no-wait race RaceInBlock
    barrier.wait(std::move(token));  // NOLINT(performance-move-const-arg)
}

int main(int, char** arguments) {
    const auto is = [&](const char* name) { return std::strcmp(arguments[1], name) == 0; };
    int* a = nullptr;
    cudaMalloc(&a, 16);
    cudaMemset(a, 0, 16);
    const auto seq_cst = cuda::memory_order_seq_cst;
    if (is("release-acquire"))
        message<kDevice><<<2, 1>>>(a, memory_order_release, memory_order_acquire);
    if (is("seq-cst")) message<kDevice><<<2, 1>>>(a, seq_cst, seq_cst);
    if (is("within-block")) message<kBlock><<<1, 2>>>(a, seq_cst, seq_cst);
    if (is("relaxed-writer")) relaxed_writer<<<2, 1>>>(a);
    if (is("relaxed-reader")) relaxed_reader<<<2, 1>>>(a);
    if (is("fences")) fences<<<2, 1>>>(a);
    if (is("narrow-fence")) narrow_fence<<<2, 1>>>(a);
    if (is("block-sum")) block_sum<<<2, 1>>>(a);
    if (is("block-load")) block_load<<<2, 1>>>(a);
    if (is("thread-sum")) thread_sum<<<1, 2>>>(a);
    if (is("plain-write")) plain_write<<<2, 1>>>(a);
    if (is("overrun")) overrun<<<1, 1>>>(a);
    if (is("misaligned")) misaligned<<<1, 1>>>((char*)a);
    if (is("unwritten")) unwritten<<<1, 1>>>();
    if (is("no-wait")) no_wait<<<1, 2>>>(a);
    if (is("host")) (Ref<kDevice>(*a))++;  // finds: host wrong-space HostUsesDevice
    cudaDeviceSynchronize();
    cudaFree(a);
}
