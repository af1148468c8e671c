// The task: apply softmax, or layer norm, to each row of a matrix. in and out have `rows` rows of
// `columns` floats, stored row after row from a 16-byte boundary. Either number may be 0. The inputs are finite.
//
//   launch_naive       is given: softmax as it is defined, which overflows
//   launch_stable      subtracts the row's maximum first, and reads the row three times
//   launch_online      finds the maximum and the sum together, and reads the row twice
//   launch             keeps the row in registers, and reads it once
//   launch_layer_norm  does the same for layer norm. gain and bias have `columns` floats each.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "common/gpu.hpp"

// Layer norm adds this to the variance, so that it never divides by 0.
constexpr float kEpsilon = 1e-5F;

#ifdef WORKBOOK_OPENCL
using workbook::Gpu;
void launch_naive(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out, int rows,
                  int columns);
void launch_stable(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out, int rows,
                   int columns);
void launch_online(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out, int rows,
                   int columns);
void launch(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out, int rows, int columns);
void launch_layer_norm(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& gain,
                       const cl::Buffer& bias, const cl::Buffer& out, int rows, int columns);
#else
void launch_naive(const float* in, float* out, int rows, int columns);
void launch_stable(const float* in, float* out, int rows, int columns);
void launch_online(const float* in, float* out, int rows, int columns);
void launch(const float* in, float* out, int rows, int columns);
void launch_layer_norm(const float* in, const float* gain, const float* bias, float* out, int rows,
                       int columns);
#endif

// The same on the CPU, in double.
inline std::vector<double> reference_softmax(const std::vector<float>& in, std::size_t columns) {
    std::vector<double> out(in.begin(), in.end());
    for (std::size_t first = 0; first < in.size(); first += columns) {
        double* row = &out[first];
        const double maximum = *std::max_element(row, row + columns);
        double sum = 0;
        for (std::size_t i = 0; i < columns; ++i) sum += row[i] = std::exp(row[i] - maximum);
        for (std::size_t i = 0; i < columns; ++i) row[i] /= sum;
    }
    return out;
}

inline std::vector<double> reference_layer_norm(const std::vector<float>& in,
                                                const std::vector<float>& gain,
                                                const std::vector<float>& bias) {
    const std::size_t columns = gain.size();
    const auto count = static_cast<double>(columns);
    std::vector<double> out(in.begin(), in.end());
    for (std::size_t first = 0; first < in.size(); first += columns) {
        double* row = &out[first];
        double mean = 0;
        for (std::size_t i = 0; i < columns; ++i) mean += row[i] / count;
        double variance = 0;
        for (std::size_t i = 0; i < columns; ++i) variance += std::pow(row[i] - mean, 2) / count;
        for (std::size_t i = 0; i < columns; ++i) {
            row[i] = (row[i] - mean) / std::sqrt(variance + kEpsilon) * gain[i] + bias[i];
        }
    }
    return out;
}
