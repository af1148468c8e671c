// The task: c = a * b, as in lesson 21, but for matrices that are too small for its kernel. a has m
// rows of k numbers, b has k rows of n, and c has m rows of n. Each is stored row after row, and
// starts on a 16-byte boundary. Any of m, n and k may be 0.
//
//   blocks_per_sm     says how many blocks of a kernel fit on one streaming multiprocessor (SM)
//   launch_small      has a block for 64 x 64 outputs, and a thread for 4 x 4
//   launch_sliced_64  has the same blocks, but their threads divide k among them
//   launch_sliced_32  does the same with a block for 32 x 64 outputs
//   launch            is given: it picks one of the last two
#pragma once

#include <cstddef>
#include <vector>

#include "common/gpu.hpp"

// What one SM can hold at a time.
struct SmLimits {
    int blocks;
    int warps;
    int registers;
    int shared_bytes;
};

// What one block of a kernel needs. Only shared_bytes may be 0.
struct BlockNeeds {
    int threads;
    int registers_per_thread;
    int shared_bytes;
};

int blocks_per_sm(SmLimits sm, BlockNeeds block);

#ifdef WORKBOOK_OPENCL
using workbook::Gpu;
void launch_small(const Gpu& gpu, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                  int m, int n, int k);
void launch_sliced_64(const Gpu& gpu, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                      int m, int n, int k);
void launch_sliced_32(const Gpu& gpu, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                      int m, int n, int k);
void launch(const Gpu& gpu, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c, int m,
            int n, int k);
#else
void launch_small(const float* a, const float* b, float* c, int m, int n, int k);
void launch_sliced_64(const float* a, const float* b, float* c, int m, int n, int k);
void launch_sliced_32(const float* a, const float* b, float* c, int m, int n, int k);
void launch(const float* a, const float* b, float* c, int m, int n, int k);
#endif

// The product on the CPU.
inline std::vector<float> reference(const std::vector<float>& a, const std::vector<float>& b,
                                    std::size_t m, std::size_t n, std::size_t k) {
    std::vector<float> c(m * n);
    for (std::size_t row = 0; row < m; ++row) {
        for (std::size_t d = 0; d < k; ++d) {
            for (std::size_t column = 0; column < n; ++column) {
                c[row * n + column] += a[row * k + d] * b[d * n + column];
            }
        }
    }
    return c;
}
