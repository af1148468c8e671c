// The task: c = a * b', where b' is b transposed. a has m rows of k halves, b has n rows of k halves,
// and c has m rows of n floats. So c[row][column] is the dot product of a row of a and a row of b.
// Any of m, n and k may be 0.
//
// The rows of a and b are padded with zeros to pitch_of(k) halves, so that each row starts on a
// 16-byte boundary. c has no padding.
//
//   launch_convert  turns `rows` rows of k floats into padded rows of the nearest halves
//   launch_half     multiplies with ordinary instructions, and sums in float
//   launch_wmma     uses tensor cores through WMMA (this and the next two are in CUDA only)
//   launch_async    also copies the next tiles while it multiplies
//   launch          uses mma.sync and ldmatrix, with from 2 to most_sets() sets of tiles
#pragma once

#include <cstddef>
#include <vector>

#include "common/gpu.hpp"

inline int pitch_of(int k) { return (k + 7) / 8 * 8; }

#ifdef WORKBOOK_OPENCL
using workbook::Gpu;
void launch_convert(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out, int rows, int k);
void launch_half(const Gpu& gpu, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                 int m, int n, int k);
#else
#include <cuda_fp16.h>

void launch_convert(const float* in, half* out, int rows, int k);
void launch_half(const half* a, const half* b, float* c, int m, int n, int k);
void launch_wmma(const half* a, const half* b, float* c, int m, int n, int k);
void launch_async(const half* a, const half* b, float* c, int m, int n, int k);
void launch(const half* a, const half* b, float* c, int m, int n, int k, int sets);
int most_sets();
#endif

// The product on the CPU, from rows with no padding.
inline std::vector<float> reference(const std::vector<float>& a, const std::vector<float>& b,
                                    std::size_t m, std::size_t n, std::size_t k) {
    std::vector<float> c(m * n);
    for (std::size_t row = 0; row < m; ++row) {
        for (std::size_t column = 0; column < n; ++column) {
            for (std::size_t d = 0; d < k; ++d)
                c[row * n + column] += a[row * k + d] * b[column * k + d];
        }
    }
    return c;
}
