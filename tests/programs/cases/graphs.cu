// Mistakes in and around a graph. tests/support/marked_cases.hpp explains the comments.
#include <string>

__global__ void fill(int* values, int value) { values[threadIdx.x] = value; }
__global__ void add_one(int* values) {
    values[threadIdx.x] += 1;  // finds: freed use-after-free UsesFreed
}
__global__ void clear(int* values) {
    values[threadIdx.x] = 0;  // finds: branches-race unsynchronized UnorderedWork
}

int main(int /*count*/, char** arguments) {
    const std::string name = arguments[1];
    int *values = nullptr, *pinned = nullptr, *late = nullptr;
    cudaStream_t first = nullptr, second = nullptr;
    cudaEvent_t event = nullptr;
    cudaMalloc(&values, 128);
    cudaMallocHost(&pinned, 128);
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&event);
    fill<<<1, 32, 0, first>>>(values, 1);

    cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
    cudaEventRecord(event, first);
    cudaStreamWaitEvent(second, event);
    add_one<<<1, 32, 0, first>>>(values);
    if (name == "waits") cudaStreamSynchronize(first);  // finds: waits api WaitInCapture
    if (name == "allocates") cudaMalloc(&late, 4);  // finds: allocates api AllocationInCapture
    if (name == "default") fill<<<1, 1>>>(values, 0);  // finds: default api DefaultStreamInCapture
    if (name == "branches-race" || name == "unjoined") clear<<<1, 32, 0, second>>>(values);
    if (name != "unjoined") {
        cudaEventRecord(event, second);
        cudaStreamWaitEvent(first, event);
    }
    if (name != "freed") cudaMemcpyAsync(pinned, values, 128, cudaMemcpyDeviceToHost, first);
    cudaGraph_t graph = nullptr;
    cudaStreamEndCapture(first, &graph);  // finds: unjoined api CaptureNotJoined

    cudaGraphExec_t ready = nullptr;
    cudaGraphInstantiate(&ready, graph);
    if (name == "freed") cudaFree(values);
    cudaGraphLaunch(ready, first);
    cudaGraphLaunch(ready, second);
    if (name != "too-soon") cudaStreamSynchronize(second);
    const int result = pinned[31];  // finds: too-soon unsynchronized HostTooSoon
    cudaDeviceReset();
    return result == 3 ? 0 : 1;  // clean: right
}
