// For programs that try an operation on many values, and print a checksum of its results.
// To see which result differs, build with -DEVERY_RESULT.
#pragma once

#include "show.cuh"

template <class To, class From>
__host__ __device__ To same_bits(From from) {
    To to{};
    memcpy((void*)&to, &from, sizeof from < sizeof to ? sizeof from : sizeof to);
    return to;
}

__host__ __device__ inline unsigned scattered(unsigned seed) {
    unsigned mixed = (seed + 1) * 0x9e3779b9;
    mixed = (mixed ^ mixed >> 15) * 0x85ebca6b;
    return mixed ^ mixed >> 13;
}

struct Checksum {
    const char* label;
    unsigned long long sum = 0;

    template <class T>
    __host__ __device__ void add(T result) {
        const auto bits = same_bits<unsigned long long>(result);
        sum = sum * 1000003 + (bits ^ bits >> 32);
#ifdef EVERY_RESULT
        printf("  %llx\n", bits);
#endif
    }
    __host__ __device__ void show() const { printf("%s: %llx\n", label, sum); }
};

/// Device memory for a checksum of all its elements.
template <class T, int count>
void show_checksum(const char* label, const OnDevice<T, count>& memory) {
    static T host[count];
    const cudaError_t result = cudaMemcpy(host, memory.data, sizeof host, cudaMemcpyDeviceToHost);
    if (result != cudaSuccess) show_call(label, result);
    Checksum checksum{label};
    for (const T& each : host) checksum.add(each);
    checksum.show();
}

/// Room for the output of -DEVERY_RESULT.
inline void allow_long_output() { cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1 << 28); }
