// cuda::atomic and cuda::atomic_ref, and what is built from them.
#include <cstdio>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/semaphore>
#include <cuda/std/atomic>
#include <new>

template <class T>
using DeviceRef = cuda::atomic_ref<T, cuda::thread_scope_device>;

template <class T>
__host__ __device__ void show(const char* name, T result, T after) {
    printf(" %s %.1f %.1f,", name, (double)result, (double)after);
}
#define SHOW(name, call)           \
    {                              \
        const T result = call;     \
        show(name, result, *cell); \
    }

template <class T>
__host__ __device__ void try_each_operation(T* cell) {
    DeviceRef<T> atomic(*cell);
    SHOW("assign", atomic = 100)
    SHOW("add", atomic.fetch_add(100))
    SHOW("sub", atomic.fetch_sub(3, cuda::memory_order_relaxed))
    SHOW("exchange", atomic.exchange(7, cuda::memory_order_acq_rel))
    SHOW("+=", atomic += 5)
    SHOW("-=", atomic -= 20)
    SHOW("max", atomic.fetch_max(9))
    SHOW("min", atomic.fetch_min(4))
    T expected = 1;
    SHOW("miss", atomic.compare_exchange_strong(expected, 50))
    SHOW("seen", expected)
    SHOW("hit", atomic.compare_exchange_strong(expected, 50, cuda::memory_order_acq_rel,
                                               cuda::memory_order_acquire))
    if constexpr (std::is_integral<T>::value) {
        SHOW("and", atomic.fetch_and(22))
        SHOW("|=", atomic |= 64)
        SHOW("^=", atomic ^= 3)
        SHOW("++a", ++atomic)
        SHOW("a--", atomic--)
    }
    SHOW("load", atomic.load(cuda::memory_order_acquire))
    printf("\n");
}

template <class T>
__global__ void operations(T* cell) {
    try_each_operation(cell);
}

template <class T>
void try_type(const char* name) {
    T* cell = nullptr;
    cudaMalloc(&cell, 8);
    printf("%s\n", name);
    operations<<<1, 1>>>(cell);
    cudaDeviceSynchronize();
    cudaFree(cell);
    T on_host = 0;
    try_each_operation(&on_host);
}

struct Pair {
    int low, high;
};

__device__ cuda::atomic<int, cuda::thread_scope_device> visits{5};
__device__ cuda::atomic<Pair, cuda::thread_scope_device> pair{Pair{0, 0}};
__device__ cuda::binary_semaphore<cuda::thread_scope_device> lock{1};
__device__ cuda::std::atomic_flag flag{false};
__device__ int guarded[2];
__device__ double cells[300];
__device__ cuda::std::atomic<double*> next_cell;

__global__ void start() { next_cell = cells; }

__global__ void contend() {
    __shared__ cuda::atomic<int, cuda::thread_scope_block> in_block;
    if (threadIdx.x == 0) in_block.store(0);
    __syncthreads();
    in_block++;
    __syncthreads();
    if (threadIdx.x == 0) visits += in_block;
    for (Pair old = pair.load(); !pair.compare_exchange_weak(old, {old.low + 1, old.high - 2});)
        continue;
    *next_cell.fetch_add(2) = 1;
    if (threadIdx.x % 16 != 0) return;
    lock.acquire();
    guarded[0] += 1;
    lock.release();
    while (flag.test_and_set(cuda::memory_order_acquire)) continue;
    guarded[1] += 2;
    flag.clear(cuda::memory_order_release);
}

__global__ void show_totals() {
    cuda::atomic<int> local{1};
    local += 2;
    printf("visits %d, pair %d %d, guarded %d %d, cells %d, local %d\n", visits.load(),
           pair.load().low, pair.load().high, guarded[0], guarded[1],
           (int)(next_cell.load() - cells), local.load());
}

__device__ int message;
__device__ cuda::atomic<int, cuda::thread_scope_device> ready{0};

__global__ void pass_message() {
    if (blockIdx.x == 0) {
        ready.wait(0, cuda::memory_order_acquire);
        printf("message %d\n", message);
    } else {
        message = 42;
        ready.store(1, cuda::memory_order_release);
        ready.notify_all();
    }
}

__global__ void rotate() {
    using Latch = cuda::latch<cuda::thread_scope_block>;
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ alignas(Latch) char room[sizeof(Latch)];
    __shared__ int values[64];
    if (threadIdx.x == 0) {
        init(&barrier, 64);
        new (room) Latch(64);
    }
    __syncthreads();
    values[threadIdx.x] = threadIdx.x;
    reinterpret_cast<Latch*>(room)->arrive_and_wait();
    for (int turn = 0; turn < 3; ++turn) {
        const int value = values[(threadIdx.x + 7) % 64];
        auto token = barrier.arrive();
        barrier.wait(std::move(token));  // NOLINT(performance-move-const-arg)
        values[threadIdx.x] = value;
        barrier.arrive_and_wait();
    }
    if (threadIdx.x != 0) return barrier.arrive_and_drop();
    barrier.arrive_and_wait();
    barrier.arrive_and_wait();
    printf("rotated %d %d\n", values[0], values[63]);
}

__global__ void count(cuda::atomic<int>* counter) { counter->fetch_add(1); }

int main() {
    try_type<signed char>("signed char");
    try_type<unsigned short>("unsigned short");
    try_type<int>("int");
    try_type<unsigned>("unsigned");
    try_type<long long>("long long");
    try_type<float>("float");
    try_type<double>("double");
    start<<<1, 1>>>();
    contend<<<3, 48>>>();
    show_totals<<<1, 1>>>();
    cudaDeviceSynchronize();
    pass_message<<<2, 1>>>();
    cudaDeviceSynchronize();
    rotate<<<1, 64>>>();
    cudaDeviceSynchronize();

    cuda::atomic<int>* counter = nullptr;
    cudaMallocManaged(&counter, sizeof *counter);
    new (counter) cuda::atomic<int>(10);
    count<<<2, 32>>>(counter);
    cudaDeviceSynchronize();
    printf("managed %d\n", ++*counter);
    cudaFree(counter);
}
