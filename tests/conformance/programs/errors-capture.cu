// What calls return when they break the rules of stream capture.
#include <cstdio>
#include <initializer_list>

__global__ void nothing() {}

cudaStream_t first, second, apart;
cudaEvent_t event;
int *memory, number;

template <class Call>
void during_capture(const char* name, cudaStreamCaptureMode mode, const Call& call) {
    cudaStreamBeginCapture(first, mode);
    nothing<<<1, 1, 0, first>>>();
    const cudaError_t result = call();
    cudaGetLastError();
    nothing<<<1, 1, 0, first>>>();
    const cudaError_t next = cudaGetLastError();
    cudaGraph_t graph;
    const cudaError_t end = cudaStreamEndCapture(first, &graph);
    printf("%s, mode %d: %d, then %d, ends %d\n", name, mode, result, next, end);
    cudaGetLastError();
}

#define TRY(...)                                                                        \
    for (const auto mode : {cudaStreamCaptureModeGlobal, cudaStreamCaptureModeRelaxed}) \
    during_capture(#__VA_ARGS__, mode, [] { return (__VA_ARGS__); })

cudaError_t fork_to(cudaStream_t stream) {
    cudaEventRecord(event, first);
    return cudaStreamWaitEvent(stream, event);
}

cudaError_t launch_in(cudaStream_t stream) {
    nothing<<<1, 1, 0, stream>>>();
    return cudaGetLastError();
}

int main() {
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    cudaEventCreate(&event);
    cudaMalloc(&memory, sizeof number);
    launch_in(first);
    cudaEventRecord(event, apart);

    TRY(cudaStreamWaitEvent(first, event));
    TRY(cudaEventSynchronize(event));
    TRY(cudaStreamSynchronize(apart));
    TRY(cudaStreamSynchronize(first));
    TRY(cudaStreamQuery(first));
    TRY(cudaStreamSynchronize(nullptr));
    TRY(cudaDeviceSynchronize());
    TRY(cudaMemcpy(memory, &number, sizeof number, cudaMemcpyHostToDevice));
    TRY(cudaMemcpyAsync(memory, &number, sizeof number, cudaMemcpyHostToDevice, first));
    TRY(cudaMemset(memory, 0, sizeof number));
    TRY(launch_in(nullptr));
    TRY(launch_in(second));
    TRY(cudaMalloc(&memory, sizeof number));
    TRY(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    TRY(fork_to(second));
    TRY(fork_to(second), launch_in(second));
    TRY(fork_to(second), cudaEventSynchronize(event));

    cudaGraph_t graph;
    cudaGraphExec_t ready;
    during_capture("a record", cudaStreamCaptureModeGlobal,
                   [] { return cudaEventRecord(event, first); });
    printf("a captured event: %d\n", cudaEventSynchronize(event));
    printf("waiting for it: %d\n", cudaStreamWaitEvent(second, event));
    printf("the default stream: %d\n",
           cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
    printf("no capture: %d\n", cudaStreamEndCapture(first, &graph));
    printf("no graph: %d\n", cudaGraphInstantiate(&ready, nullptr));
    printf("nothing to launch: %d\n", cudaGraphLaunch(nullptr, first));
}
