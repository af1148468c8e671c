// Mistakes whose cause is not where the trouble shows, and right code that looks like them.
// tests/support/marked_cases.hpp says what the marks mean.
#include <cstring>
#include <new>

__global__ void three_arrays(float* out) {
    extern __shared__ float sums[];
    extern __shared__ int counts[];  // warns: aliases out-of-bounds SharedAliases
    extern __shared__ short flags[];
    sums[threadIdx.x] = 1;
    counts[threadIdx.x] = 2;
    out[threadIdx.x] = sums[threadIdx.x] + counts[threadIdx.x];
}
__global__ void with_offset(float* out) {
    extern __shared__ float sums[];
    extern __shared__ int counts[];
    sums[threadIdx.x] = 1;
    counts[blockDim.x + threadIdx.x] = 2;
    out[threadIdx.x] = sums[threadIdx.x] + counts[blockDim.x + threadIdx.x];
}
__device__ int own_scratch() {
    extern __shared__ int scratch[];
    return scratch[threadIdx.x] = 1;
}
__global__ void in_turn(float* out) {
    extern __shared__ float sums[];
    sums[threadIdx.x] = own_scratch();
    out[threadIdx.x] = sums[threadIdx.x];
}

__global__ void read_rows(const float* image, int step, float* out) {
    out[threadIdx.x] = image[threadIdx.x * step + 29];  // warns: padding out-of-bounds InRowPadding pitch
}
__global__ void read_last_row(const float* image, int step, float* out) {
    *out = image[9 * step];  // finds: flat-copy uninitialized Unwritten pitch
}
__global__ void clear_rows(float* image, int step) { image[blockIdx.x * step + threadIdx.x] = 0; }

struct Shape {
    __host__ __device__ virtual int corners() const { return 0; }
    __host__ __device__ virtual int sides() const { return 0; }
};
struct Square : Shape {
    int side = 3;
    __host__ __device__ int sides() const override { return 4; }
};
__global__ void make_square(Square* place) { new (place) Square(); }
__global__ void count_sides(Square* square, float* out) {
    square->side = 5;
    *out = static_cast<Shape*>(square)->sides();  // finds: managed-object wrong-space HostMadeObject
}
__global__ void read_side(const Square* square, float* out) {
    const Square own;
    const Shape* shape = &own;
    *out = square->side + shape->sides();
}

__device__ float sum_to(int n) {
    if (n == 0) return 0;
    return n + sum_to(n - 1);  // warns: deep crash DeepRecursion cudaLimitStackSize
}
__device__ int with_table(int n) {
    volatile int table[512];
    table[n] = n;
    if (n == 0) return 0;
    const int below = with_table(n - 1);  // finds: wide crash DeepRecursion
    return below + table[n];
}
__device__ int count_down(int n) { return n == 0 ? 0 : 1 + count_down(n - 1); }
__device__ float halve(float x, int n) {
    if (n == 0) return x;
    return halve(x / 2, n - 1);
}
__global__ void deep(int n, float* out) { *out = sum_to(n); }
__global__ void wide(int n, float* out) { *out = with_table(n); }
__global__ void loops(int n, float* out) { *out = count_down(n) + halve(1, n); }

__global__ void least(int* out) {
    int value = 1 + threadIdx.x;
    for (int step = 16; step > 0; step /= 2)
        value = min(value, __shfl_xor_sync(~0u, value, step));  // finds: minimum barrier ResultFromAbsentLanes
    if (threadIdx.x == 0) *out = value;
}
__global__ void guarded_most(int* out) {
    int value = threadIdx.x;
    for (int step = 16; step > 0; step /= 2) {
        const int other = __shfl_down_sync(~0u, value, step);
        if (threadIdx.x + step < blockDim.x) value = max(value, other);
    }
    if (threadIdx.x == 0) *out = value;
}

__global__ void far_below(float* out, int block) {
    const int i = block * 1024 + threadIdx.x;
    if (i < 100) out[i] = 0;  // finds: overflow out-of-bounds BeforeTheStart overflow
}

__global__ void neighbour(float* out) {
    extern __shared__ float row[];
    row[threadIdx.x] = 1;
    const float left = row[0];  // finds: both race RaceInBlock
    const float right = row[threadIdx.x + 32];  // finds: both out-of-bounds PastTheEnd
    out[threadIdx.x] = left + right;
}
__global__ void rounds(float* out) {
    __shared__ int board[64];
    int total = 0;
    for (int round = 0; round < 2; ++round) {
        board[threadIdx.x] = round;
        __syncthreads();
        total += board[0];  // finds: rounds race RaceInBlock
        total += board[threadIdx.x + 1];  // finds: rounds out-of-bounds BadIndex
    }
    out[threadIdx.x] = total;
}
__global__ void unguarded_sum() {
    __shared__ float sums[32];
    sums[threadIdx.x] = 1;
    __syncthreads();
    sums[threadIdx.x] += sums[threadIdx.x + 16];  // finds: one-cause out-of-bounds BadIndex
}

struct Owner {
    float* data;
    Owner() { cudaMallocManaged(&data, 4); }
    ~Owner() { cudaFree(data); }  // finds: copied use-after-free FreedByDestructor copy
};
__global__ void set(float* out) {
    *out = 1;  // finds: scope use-after-free UsesFreed destructor
}
float* dangling() { return Owner().data; }

// Whole warps may return between barriers. A return that splits a warp is taken for a mistake.
__global__ void fewer_and_fewer(float* out, unsigned last) {
    __shared__ float sums[128];
    sums[threadIdx.x] = 1;
    for (unsigned half = 64; half >= last; half /= 2) {
        __syncthreads();  // warns: warps-return barrier EarlyReturn
        if (threadIdx.x >= half) return;
        sums[threadIdx.x] += sums[threadIdx.x + half];
    }
    __syncthreads();  // finds: lanes-return barrier ReturnsBeforeBarrier
    if (threadIdx.x == 0) *out = sums[last - 1];
}

template <class Function>
void call(Function function, float* out) {
    function(out);  // finds: no-launch api KernelCalled pointer
}

int main(int, char** arguments) {
    const auto is = [&](const char* name) { return strcmp(arguments[1], name) == 0; };
    float *out, *image, flat[300] = {};
    size_t pitch;
    Square* square;
    cudaArray_t array;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMalloc(&out, 512);
    cudaMallocPitch(&image, &pitch, 30 * sizeof(float), 10);
    cudaMallocManaged(&square, sizeof(Square));
    cudaMallocArray(&array, &format, 4, 4);
    const int step = pitch / sizeof(float);
    new (square) Square;

    if (is("aliases")) three_arrays<<<1, 32, 32 * 10>>>(out);
    if (is("offset")) with_offset<<<1, 32, 256>>>(out);  // clean: offset
    if (is("in-turn")) in_turn<<<1, 32, 256>>>(out);  // clean: in-turn

    if (is("padding")) cudaMemset(image, 0, 10 * pitch), read_rows<<<1, 10>>>(image, 30, out);
    if (is("flat-copy")) {
        cudaMemcpy(image, flat, sizeof flat, cudaMemcpyHostToDevice);
        read_last_row<<<1, 1>>>(image, step, out);
    }
    if (is("whole-rows")) {  // clean: whole-rows
        clear_rows<<<10, step>>>(image, step);
        clear_rows<<<1, step>>>(image, step);
        clear_rows<<<3, 32>>>(image, step + 32);
        read_rows<<<1, 10>>>(image, step, out);
    }

    if (is("managed-object")) count_sides<<<1, 1>>>(square, out);
    if (is("members-only")) read_side<<<1, 1>>>(square, out);  // clean: members-only
    if (is("made-again")) {  // clean: made-again
        make_square<<<1, 1>>>(square);
        cudaMemcpy(image, square, sizeof(Square), cudaMemcpyDefault);
        count_sides<<<1, 1>>>((Square*)image, out);
    }

    if (is("deep")) deep<<<1, 1>>>(200, out);
    if (is("wide")) wide<<<1, 1>>>(10, out);
    if (is("shallow")) deep<<<1, 1>>>(40, out);  // clean: shallow
    if (is("loops")) loops<<<1, 1>>>(2000, out);  // clean: loops

    if (is("minimum")) least<<<1, 24>>>((int*)out);
    if (is("guarded")) guarded_most<<<1, 20>>>((int*)out);  // clean: guarded
    if (is("overflow")) far_below<<<1, 1>>>(out, 3000000);
    if (is("both")) neighbour<<<1, 33, 256>>>(out);
    if (is("rounds")) rounds<<<1, 64>>>(out);
    if (is("warps-return")) fewer_and_fewer<<<1, 128>>>(out, 32);
    if (is("lanes-return")) fewer_and_fewer<<<1, 128>>>(out, 16);
    if (is("no-launch")) call(set, out);
    if (is("one-cause")) unguarded_sum<<<1, 32>>>();

    if (is("scope")) set<<<1, 1>>>(dangling());
    if (is("host-scope")) *dangling() = 1;  // finds: host-scope use-after-free HostUsesFreed destructor
    if (is("copied")) {
        Owner first;
        Owner second = first, third = first;  // NOLINT(performance-unnecessary-copy-initialization)
    }

    if (is("fill-array")) cudaMemset(array, 0, 64);  // finds: fill-array api ArrayAsPointer
    if (is("free-array")) cudaFree(array);  // finds: free-array api ArrayAsPointer cudaFreeArray
    if (is("pass-array")) set<<<1, 1>>>((float*)array);  // finds: pass-array api ArrayAsPointer texture

    cudaDeviceSynchronize();
    cudaFree(out);
    cudaFree(image);
    cudaFree(square);
    cudaFreeArray(array);
}
