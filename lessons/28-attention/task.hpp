// The task: out = softmax(q * k' / 8) * v for each head, where k' is k transposed. q, k, v and out
// have, for each head, `length` rows of kWidth numbers. The heads are stored one after another. The
// inputs are halves and out is floats. heads or length may be 0.
//
// If `causal` is not 0, query i uses only the keys 0 to i.
//
//   launch_unfused  runs three kernels for each head. scores has room for length * length floats.
//   launch_fused    runs one kernel, which never stores the scores
//   launch          does the same on tensor cores, in CUDA only
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "common/gpu.hpp"

constexpr int kWidth = 64;
constexpr float kScale = 0.125F;  // 1 / sqrt(kWidth)

#ifdef WORKBOOK_OPENCL
using workbook::Gpu;
void launch_unfused(const Gpu& gpu, const cl::Buffer& q, const cl::Buffer& k, const cl::Buffer& v,
                    const cl::Buffer& out, const cl::Buffer& scores, int heads, int length,
                    int causal);
void launch_fused(const Gpu& gpu, const cl::Buffer& q, const cl::Buffer& k, const cl::Buffer& v,
                  const cl::Buffer& out, int heads, int length, int causal);
#else
#include <cuda_fp16.h>

void launch_unfused(const half* q, const half* k, const half* v, float* out, float* scores,
                    int heads, int length, int causal);
void launch_fused(const half* q, const half* k, const half* v, float* out, int heads, int length,
                  int causal);
void launch(const half* q, const half* k, const half* v, float* out, int heads, int length,
            int causal);
#endif

// One row of out on the CPU, in double. k and v point at the head's first `keys` rows.
inline std::vector<double> reference_row(const float* query, const float* k, const float* v,
                                         std::size_t keys) {
    std::vector<double> scores(keys);
    for (std::size_t key = 0; key < keys; ++key) {
        for (int d = 0; d < kWidth; ++d) scores[key] += 1.0 * query[d] * k[key * kWidth + d];
    }
    const double maximum = *std::max_element(scores.begin(), scores.end());
    double sum = 0;
    for (double& score : scores) sum += score = std::exp((score - maximum) * kScale);
    std::vector<double> row(kWidth);
    for (std::size_t key = 0; key < keys; ++key) {
        for (int d = 0; d < kWidth; ++d) row[d] += scores[key] / sum * v[key * kWidth + d];
    }
    return row;
}
