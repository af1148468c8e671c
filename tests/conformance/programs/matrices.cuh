// Operands for tensor cores.
#pragma once

#include <cuda_bf16.h>

#include "samples.cuh"

/// Each trial has numbers of another kind: of similar sizes, of very different sizes, tiny, and
/// with zeros, infinities and NaNs among them.
constexpr int kTrials = 6;

template <class T>
__device__ T operand(int trial, unsigned seed) {
    const unsigned bits = scattered(seed + 100003 * trial), choice = scattered(bits);
    if constexpr (std::is_integral_v<T>) {
        return T(trial == 1 ? 0x7fffff00 + bits % 128 : bits);
    } else {
        const int spread[kTrials] = {2, 8, 20, 6, 4, 12};
        const int tiny = std::is_same_v<T, half> ? -17 : choice % 2 == 0 ? -66 : -70;
        int exponent = int(choice / 2 % spread[trial]) - spread[trial] / 2;
        if (trial == 3) exponent += tiny;
        if (trial == 5 && choice / 64 % 4 != 0) exponent = -128 - exponent;
        double value = ldexp(double(int(bits)), exponent - 31);
        if (trial == 4 && choice / 64 % 2 == 0) value *= 0;
        if (trial == 4 && choice / 128 % 128 == 0) value = bits % 4 == 0 ? NAN : value * INFINITY;
        return T(value == value ? value : NAN);
    }
}

/// The bits of a NaN in a double depend on the processor.
template <class T>
__device__ T plain(T result) {
    if constexpr (std::is_same_v<T, double>) return result == result ? result : -1;
    return result;
}
