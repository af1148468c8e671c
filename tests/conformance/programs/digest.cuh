// Made-up input, and a short form of a long result.
#pragma once

#include <cstdio>
#include <vector>

/// Numbers from 0 to `limit` - 1, in no order.
inline std::vector<int> scattered(int count, int limit) {
    std::vector<int> values(count);
    unsigned state = 12345;
    for (int& value : values) {
        state = state * 1664525 + 1013904223;
        value = (state >> 8) % limit;
    }
    return values;
}

/// Prints the first few of the values, and a hash of all that depends on their order.
template <class T>
void show(const char* name, const T* on_device, long count) {
    std::vector<T> values(count);
    cudaMemcpy(values.data(), on_device, count * sizeof(T), cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (const T value : values) hash = hash * 31 + (unsigned)(long long)(value * 4.0);
    printf("%s: %ld values, hash %08x:", name, count, hash);
    for (long i = 0; i < count && i < 6; ++i) printf(" %.9g", (double)values[i]);
    printf("\n");
}
