// The task: four jobs, in which a library or the driver does most of the work. n may be 0.
//
//   run_squares      stores the square of each element of in in out. Both arrays are on the host.
//   count_distinct   returns how many different values the n keys have. It moves those values to
//                    the front of keys, from the smallest to the largest.
//   launch_distance  stores the sum of |a[i] - b[i]| in distance[0]. The sum fits in an int.
//   launch_product   computes c = a * b, as in lesson 21. All three matrices are stored row after
//                    row, and m, n and k are at least 1.
#pragma once

#include "common/gpu.hpp"

#ifdef WORKBOOK_OPENCL
#include <clblast.h>

using workbook::Gpu;
void run_squares(const Gpu& gpu, const float* in, float* out, int n);
int count_distinct(const Gpu& gpu, const cl::Buffer& keys, int n);
void launch_distance(const Gpu& gpu, const cl::Buffer& a, const cl::Buffer& b,
                     const cl::Buffer& distance, int n);
void launch_product(const Gpu& gpu, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                    int m, int n, int k);
#else
#include <cublas_v2.h>

void run_squares(const float* in, float* out, int n);
int count_distinct(int* keys, int n);
void launch_distance(const int* a, const int* b, int* distance, int n);
void launch_product(cublasHandle_t cublas, const float* a, const float* b, float* c, int m, int n,
                    int k);
#endif
