// Mistakes with cuBLAS and cuRAND, and right uses that look like them.
// tests/support/marked_cases.hpp says what the marks mean.
#include <cublas_v2.h>
#include <curand_kernel.h>

#include <algorithm>

const char* chosen;
bool is(const char* name) { return strcmp(chosen, name) == 0; }

constexpr cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
const float zero = 0, one = 1;
cublasHandle_t h;
cudaStream_t stream;
float *a, *b, *c, *managed, host[16];  // a and b are filled. Each has 16 elements.
__device__ float symbol[16];

__global__ void fill(float* values) { values[threadIdx.x] = 1; }
__global__ void twice(float* values) {
    values[threadIdx.x] *= 2;  // finds: kernel-too-soon unsynchronized UnorderedWork
}

void arguments() {
    if (is("row-major")) cublasSgemm(h, N, N, 2, 4, 3, &one, a, 3, b, 4, &zero, c, 4);  // clean: row-major
    if (is("leading")) cublasSgemm(h, N, N, 4, 2, 3, &one, a, 3, b, 3, &zero, c, 4);  // finds: leading api ShortLeadingDimension row-major
    if (is("negative")) cublasSgemm(h, N, N, 4, -2, 3, &one, a, 4, b, 3, &zero, c, 4);  // finds: negative api ArgumentTooSmall
    if (is("step")) cublasSgemv(h, N, 4, 4, &one, a, 4, b, 1, &zero, c, 0);  // finds: step api ZeroStep
    if (is("types")) cublasSgemmEx(h, N, N, 2, 2, 2, &one, a, CUDA_R_16F, 2, b, CUDA_R_32F, 2, &zero, c, CUDA_R_32F, 2);  // finds: types api UnsupportedTypes
    if (is("no-handle")) cublasScopy(nullptr, 4, a, 1, c, 1);  // finds: no-handle api HandleNeverCreated cublasCreate
    if (cublasHandle_t extra; is("leak")) cublasCreate(&extra);  // warns: leak leak HandleLeak cublasDestroy
    if (is("old-handle")) {
        cublasHandle_t old;
        cublasCreate(&old);
        cublasDestroy(old);
        cublasScopy(old, 4, a, 1, c, 1);  // finds: old-handle use-after-free DestroyedHandle
    }
}

void sizes() {
    if (is("just-fits")) cublasSgemm(h, N, N, 2, 2, 3, &one, a, 7, b, 13, &zero, c, 14);  // clean: just-fits
    if (is("input")) cublasSgemm(h, N, N, 2, 2, 3, &one, a, 7, b, 14, &zero, c, 14);  // finds: input out-of-bounds MatrixOverrun
    if (is("result")) cublasSgeam(h, T, N, 4, 4, &one, a, 4, &one, b, 4, c + 1, 4);  // finds: result out-of-bounds MatrixOverrun
    if (is("before")) cublasScopy(h, 4, a - 1, 1, c, 1);  // finds: before out-of-bounds VectorOverrun
    if (is("vector")) cublasSaxpy(h, 9, &one, a, -2, b, 1);  // finds: vector out-of-bounds VectorOverrun
    if (is("doubles")) cublasDcopy(h, 16, (double*)a, 1, (double*)c, 1);  // finds: doubles out-of-bounds VectorOverrun
    if (is("batch")) cublasSgemmStridedBatched(h, N, N, 2, 2, 2, &one, a, 2, 7, b, 2, 0, &zero, c, 2, 4, 3);  // finds: batch out-of-bounds MatrixOverrun
    if (is("copy")) cublasSetVector(17, 4, host, 1, c, 1);  // finds: copy out-of-bounds SideOverrun
    if (is("odd")) cublasScopy(h, 4, (float*)((char*)a + 2), 1, c, 1);  // finds: odd misaligned MisalignedOperand
}

void spaces() {
    float* list[] = {a, b, c};
    if (is("on-host")) cublasSaxpy(h, 4, &one, host, 1, b, 1);  // finds: on-host wrong-space OperandOnHost
    if (is("symbol")) cublasScopy(h, 4, symbol, 1, c, 1);  // finds: symbol wrong-space SymbolAsArgument
    if (is("list")) cublasSgemmBatched(h, N, N, 2, 2, 2, &one, list, 2, list + 1, 2, &zero, list + 2, 2, 1);  // finds: list wrong-space PointersOnHost
    if (is("alpha")) cublasSscal(h, 4, a, b, 1);  // finds: alpha wrong-space ScalarOnDevice
    if (is("dot")) cublasSdot(h, 4, a, 1, b, 1, c);  // warns: dot wrong-space ScalarOnDevice
    if (is("sum")) {
        cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
        cublasSasum(h, 4, a, 1, host);  // finds: sum wrong-space ScalarOnHost
    }
    if (is("freed")) {
        float* gone;
        cudaMalloc(&gone, 64);
        cudaFree(gone);
        cublasScopy(h, 4, a, 1, gone, 1);  // finds: freed use-after-free FreedOperand
    }
}

void contents() {
    if (is("beta")) cublasSgemm(h, N, N, 4, 4, 4, &one, a, 4, b, 4, &one, c, 4);  // finds: beta uninitialized UnwrittenOperand beta
    if (is("padding") || is("whole")) cublasSgemm(h, N, N, 3, 4, 4, &one, a, 4, b, 4, &zero, c, 4);
    if (is("padding")) cublasGetMatrix(3, 4, 4, c, 4, host, 4);  // clean: padding
    if (is("whole")) cublasSasum(h, 16, c, 1, host);  // finds: whole uninitialized UnwrittenOperand
    if (is("managed") || is("managed-half")) std::fill_n(managed, 8, 1.0f);
    if (is("managed")) cublasSasum(h, 8, managed, 1, managed + 9);  // clean: managed
    if (is("managed-half")) cublasSasum(h, 16, managed, 1, host);  // finds: managed-half uninitialized UnwrittenOperand
    if (is("in-place")) cublasSgemm(h, N, N, 4, 4, 4, &one, a, 4, b, 4, &zero, a, 4);  // finds: in-place race ResultOverlapsInput
    if (is("panels")) cublasSgemm(h, N, N, 2, 2, 2, &one, a, 4, b, 2, &one, a + 2, 4);  // clean: panels
    if (is("one-result")) cublasSgemmStridedBatched(h, N, N, 2, 2, 2, &one, a, 2, 4, b, 2, 4, &zero, c, 2, 3, 2);  // finds: one-result race ResultsOverlap
}

void order() {
    if (is("input-too-late") || is("same-stream")) fill<<<1, 16, 0, stream>>>(a);
    if (is("input-too-late")) cublasSscal(h, 16, &one, a, 1);  // finds: input-too-late unsynchronized UnorderedWork
    if (is("same-stream") || is("kernel-too-soon")) {
        cublasSetStream(h, stream);
        cublasSscal(h, 16, &one, a, 1);
        twice<<<1, 16, 0, is("same-stream") ? stream : nullptr>>>(a);  // clean: same-stream
    }
    if (is("host-too-soon") || is("result-waits")) cublasScopy(h, 16, a, 1, managed, 1);
    if (is("result-waits")) cublasSdot(h, 16, a, 1, b, 1, host);  // clean: result-waits
    if (is("host-too-soon") || is("result-waits")) host[0] = managed[3];  // finds: host-too-soon unsynchronized HostTooSoon
}

__global__ void seed(curandState* states) {
    curand_init(1, threadIdx.x, 0, &states[threadIdx.x]);  // finds: few-states out-of-bounds PastTheEnd
}
__global__ void draw_own(curandState* states, float* values) {
    values[threadIdx.x] = curand_normal(&states[threadIdx.x]);  // finds: no-seed uninitialized Unwritten
}
__global__ void draw_first(curandState* states, float* values) {
    values[threadIdx.x] = curand_uniform(states);  // finds: one-state race RaceInBlock
}
__global__ void draw_from_copy(curandState* states, float* values) {
    curandState state = states[threadIdx.x];
    values[threadIdx.x] = curand_uniform(&state);
    states[threadIdx.x] = state;
}
__global__ void draw_unseeded(float* values) {
    curandState state;
    values[threadIdx.x] = curand_uniform(&state);  // finds: local-no-seed uninitialized UnwrittenLocal
}

void random_numbers() {
    curandState* states;
    cudaMalloc(&states, 16 * sizeof(curandState));
    if (is("states") || is("one-state")) seed<<<1, 16>>>(states);
    if (is("few-states")) seed<<<1, 17>>>(states);
    if (is("states") || is("no-seed")) draw_own<<<1, 16>>>(states, c);
    if (is("states")) draw_from_copy<<<1, 16>>>(states, c);  // clean: states
    if (is("one-state")) draw_first<<<1, 16>>>(states, c);
    if (is("local-no-seed")) draw_unseeded<<<1, 16>>>(c);
    cudaFree(states);

    curandGenerator_t on_device, on_host;
    curandCreateGenerator(&on_device, CURAND_RNG_PSEUDO_DEFAULT);
    curandCreateGeneratorHost(&on_host, CURAND_RNG_PSEUDO_DEFAULT);
    if (is("many")) curandGenerateUniform(on_device, c, 17);  // finds: many out-of-bounds VectorOverrun
    if (is("many-on-host")) curandGenerateUniform(on_host, host, 17);  // finds: many-on-host out-of-bounds HostArrayOverrun
    if (is("unpaired")) curandGenerateNormal(on_device, c, 15, 0, 1);  // finds: unpaired api LengthNotMultiple
    if (is("to-host")) curandGenerateUniform(on_device, host, 16);  // finds: to-host wrong-space OperandOnHost
    if (is("to-device")) curandGenerateUniform(on_host, c, 16);  // finds: to-device wrong-space OperandOnDevice
    curandDestroyGenerator(on_device);
    curandDestroyGenerator(on_host);
}

int main(int, char** words) {
    chosen = words[1];
    cublasCreate(&h);
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaMalloc(&a, sizeof host);
    cudaMalloc(&b, sizeof host);
    cudaMalloc(&c, sizeof host);
    cudaMallocManaged(&managed, sizeof host);
    fill<<<1, 16>>>(a);
    fill<<<1, 16>>>(b);
    cudaDeviceSynchronize();
    for (auto group : {arguments, sizes, spaces, contents, order, random_numbers}) group();
    cublasDestroy(h);
    cudaStreamDestroy(stream);
    for (float* each : {a, b, c, managed}) cudaFree(each);
}
