__constant__ int two = 2;

__device__ int factor() { return two; }
