// Queued work for timing the simulator: queues chunks|streams|chain|join COUNT
#include <cstdlib>
#include <string>
#include <vector>

constexpr int kChunk = 32;

__global__ void add_one(int* values) { values[threadIdx.x] += 1; }

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const std::string pattern = argv[1];
    const int count = std::atoi(argv[2]);
    const size_t bytes = kChunk * sizeof(int);
    int *host = nullptr, *device = nullptr;
    cudaMallocHost(&host, count * bytes);
    cudaMalloc(&device, count * bytes);
    memset(host, 0, count * bytes);
    // Chunks share four streams. In the other patterns each chunk has its own.
    std::vector<cudaStream_t> streams(pattern == "chunks" ? 4 : count);
    for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
    cudaEvent_t done = nullptr;
    cudaEventCreate(&done);
    for (int i = 0; i < count; ++i) {
        cudaStream_t stream = streams[i % streams.size()];
        const int first = i * kChunk;
        if (pattern == "chain") cudaStreamWaitEvent(stream, done);
        cudaMemcpyAsync(device + first, host + first, bytes, cudaMemcpyHostToDevice, stream);
        add_one<<<1, kChunk, 0, stream>>>(device + first);
        cudaMemcpyAsync(host + first, device + first, bytes, cudaMemcpyDeviceToHost, stream);
        cudaEventRecord(done, stream);
        if (pattern == "join") cudaStreamWaitEvent(streams[0], done);
    }
    cudaDeviceSynchronize();
    const bool is_right = host[count * kChunk - 1] == 1;
    cudaDeviceReset();
    return is_right ? 0 : 1;
}
