// Scales as many values as the argument says. There are 1000.
#include <cuda_runtime.h>

#include <cstdio>
#include <vector>

#include "scale.hpp"

extern "C" int count_in(const char* text);

int main(int /*count*/, char** arguments) {
    std::vector<int> host(1000, 21);
    const size_t bytes = host.size() * sizeof(int);
    int* values = nullptr;
    cudaMalloc(&values, bytes);
    cudaMemcpy(values, host.data(), bytes, cudaMemcpyHostToDevice);
    scale(values, count_in(arguments[1]));
    cudaMemcpy(host.data(), values, bytes, cudaMemcpyDeviceToHost);
    cudaFree(values);
    std::printf("%d %d\n", host[0], host[500]);
}
