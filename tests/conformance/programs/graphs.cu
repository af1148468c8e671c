// Stream capture, and the replay of a graph.
#include <cublas_v2.h>
#include <nvtx3/nvToolsExt.h>

#include <cstdio>
#include <initializer_list>

__global__ void add(float* values, float amount) { values[threadIdx.x] += amount; }
__global__ void sum(float* out, const float* a, const float* b) {
    out[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}
void CUDART_CB count_call(void* calls) { ++*static_cast<int*>(calls); }

constexpr int kCount = 4;
constexpr size_t kBytes = kCount * sizeof(float);
float *host, *a, *b;
cudaStream_t first, second;
cudaEvent_t forked, joined;
cublasHandle_t blas;
int calls = 0;

cudaGraph_t capture(float amount) {
    cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
    cudaMemcpyAsync(a, host, kBytes, cudaMemcpyHostToDevice, first);
    cudaEventRecord(forked, first);
    cudaStreamWaitEvent(second, forked);
    cudaMemsetAsync(b, 0, kBytes, second);
    add<<<1, kCount, 0, second>>>(b, amount);
    cudaEventRecord(joined, second);
    add<<<1, kCount, 0, first>>>(a, 1);
    cudaStreamWaitEvent(first, joined);
    sum<<<1, kCount, 0, first>>>(a, a, b);
    const float two = 2;
    cublasSscal(blas, kCount, &two, a, 1);
    cudaMemcpyAsync(host, a, kBytes, cudaMemcpyDeviceToHost, first);
    cudaLaunchHostFunc(first, count_call, &calls);
    cudaStreamCaptureStatus status;
    cudaStreamIsCapturing(second, &status);
    printf("the second stream's status: %d\n", status);
    cudaGraph_t graph;
    printf("end: %s\n", cudaGetErrorName(cudaStreamEndCapture(first, &graph)));
    return graph;
}

void show_state(const char* when) {
    cudaDeviceSynchronize();
    printf("%s: %g %g, %d calls\n", when, host[0], host[3], calls);
}

int main() {
    cudaMallocHost(&host, kBytes);
    cudaMalloc(&a, kBytes);
    cudaMalloc(&b, kBytes);
    for (int i = 0; i < kCount; ++i) host[i] = static_cast<float>(i);
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&forked);
    cudaEventCreate(&joined);
    cublasCreate(&blas);
    cublasSetStream(blas, first);

    nvtxRangePushA("capture");
    cudaGraph_t graph = capture(10);
    nvtxRangePop();
    size_t nodes = 0;
    cudaGraphGetNodes(graph, nullptr, &nodes);
    printf("%zu nodes\n", nodes);
    show_state("captured");

    cudaGraphExec_t ready;
    cudaGraphInstantiate(&ready, graph);
    cudaGraphDestroy(graph);
    cudaGraphLaunch(ready, first);
    show_state("launched");
    cudaGraphLaunch(ready, second);
    cudaGraphLaunch(ready, first);
    cudaGraphLaunch(ready, nullptr);
    show_state("launched in three streams");

    graph = capture(1000);
    cudaGraphExecUpdateResultInfo info;
    printf("update: %s\n", cudaGetErrorName(cudaGraphExecUpdate(ready, graph, &info)));
    cudaGraphLaunch(ready, first);
    show_state("updated");

    cudaGraphDestroy(graph);
    cudaGraphExecDestroy(ready);
    cublasDestroy(blas);
    for (cudaEvent_t event : {forked, joined}) cudaEventDestroy(event);
    for (cudaStream_t stream : {first, second}) cudaStreamDestroy(stream);
    for (float* memory : {a, b}) cudaFree(memory);
    cudaFreeHost(host);
}
