#include "scale.hpp"

extern __device__ int factor();

__global__ void scale_each(int* values, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) values[i] *= factor();  // fault
}

void scale(int* values, int count) { scale_each<<<(count + 31) / 32, 32>>>(values, count); }
