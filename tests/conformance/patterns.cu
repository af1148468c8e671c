// One kernel for each way of touching memory. With no argument it runs them all; with a kernel's
// name, only that one.
#include <cuda_pipeline.h>
#include <mma.h>

#include <cstdio>
#include <cstring>

// The pattern is the index. Every other access is the plainest there is.
#define GLOBAL_LOAD(name, T, index)                   \
    __global__ void name(const void* in, void* out) { \
        const int i = threadIdx.x;                    \
        ((T*)out)[i] = ((const T*)in)[index];         \
    }
#define GLOBAL_STORE(name, T, index)                  \
    __global__ void name(const void* in, void* out) { \
        const int i = threadIdx.x;                    \
        ((T*)out)[index] = ((const T*)in)[i];         \
    }
#define SHARED(name, T, stored, loaded)                                                     \
    __global__ void name(const void* in, void* out) {                                       \
        __shared__ T tile[1088];                                                            \
        const int i = threadIdx.x;                                                          \
        _Pragma("unroll 1") for (int j = i; j < 1088; j += 32) tile[j] = ((const T*)in)[j]; \
        __syncthreads();                                                                    \
        tile[stored] = ((const T*)in)[i + 2048];                                            \
        __syncthreads();                                                                    \
        ((T*)out)[i] = tile[loaded];                                                        \
    }
#define SHARED_LOAD(name, T, index) SHARED(name, T, i, index)
#define SHARED_STORE(name, T, index) SHARED(name, T, index, i)

// Tensor cores. For WMMA the pattern is the layout, and the distance between rows or columns.
using namespace nvcuda::wmma;
#define FILL_TILE                                                                    \
    __shared__ __align__(32) uint4 tile[288];                                        \
    const int i = threadIdx.x;                                                       \
    _Pragma("unroll 1") for (int j = i; j < 288; j += 32) tile[j] = ((uint4*)in)[j]; \
    __syncthreads();
#define PRODUCT(name, Layout, from, stride, to, to_stride, to_layout, fill) \
    __global__ void name(const void* in, void* out) {                       \
        fill;                                                               \
        fragment<matrix_a, 16, 16, 16, half, Layout> a;                     \
        fragment<matrix_b, 16, 16, 16, half, Layout> b;                     \
        fragment<accumulator, 16, 16, 16, float> c;                         \
        load_matrix_sync(a, (const half*)from, stride);                     \
        load_matrix_sync(b, (const half*)from + 16 * stride, stride);       \
        fill_fragment(c, 0);                                                \
        mma_sync(c, a, b, c);                                               \
        store_matrix_sync((float*)to, c, to_stride, to_layout);             \
    }
#define WMMA_GLOBAL(name, Layout, stride) \
    PRODUCT(name, Layout, in, stride, out, stride, mem_##Layout, )
#define WMMA_LOAD(name, Layout, stride) \
    PRODUCT(name, Layout, tile, stride, out, 16, mem_row_major, FILL_TILE)
#define WMMA_STORE(name, Layout, stride) \
    PRODUCT(name, Layout, in, 16, tile, stride, mem_##Layout, FILL_TILE)
#define LDMATRIX(name, count, index)                                             \
    __global__ void name(const void* in, void* out) {                            \
        FILL_TILE                                                                \
        uint4 r = {};                                                            \
        asm volatile("ldmatrix.sync.aligned.m8n8.shared.b16." count ", [%4];"    \
                     : "+r"(r.x), "+r"(r.y), "+r"(r.z), "+r"(r.w)                \
                     : "r"(unsigned(__cvta_generic_to_shared(tile + (index))))); \
        ((uint4*)out)[i] = r;                                                    \
    }
#define X1 "x1 {%0}"
#define X4 "x4 {%0, %1, %2, %3}"
#define ASYNC_COPY(name, T, index)                                            \
    __global__ void name(const void* in, void* out) {                         \
        __shared__ T tile[32];                                                \
        const int i = threadIdx.x;                                            \
        __pipeline_memcpy_async(tile + i, (const T*)in + (index), sizeof(T)); \
        __pipeline_commit();                                                  \
        __pipeline_wait_prior(0);                                             \
        ((T*)out)[i] = tile[i];                                               \
    }

// clang-format off
#define PATTERNS(X)                                              \
    X(GLOBAL_LOAD,  global_consecutive,     float,  i)           \
    X(GLOBAL_LOAD,  global_offset_1,        float,  i + 1)       \
    X(GLOBAL_LOAD,  global_offset_8,        float,  i + 8)       \
    X(GLOBAL_LOAD,  global_reversed,        float,  31 - i)      \
    X(GLOBAL_LOAD,  global_stride_2,        float,  2 * i)       \
    X(GLOBAL_LOAD,  global_stride_3,        float,  3 * i)       \
    X(GLOBAL_LOAD,  global_stride_32,       float,  32 * i)      \
    X(GLOBAL_LOAD,  global_broadcast,       float,  i / 32)      \
    X(GLOBAL_LOAD,  global_bytes,           char,   i)           \
    X(GLOBAL_LOAD,  global_double,          double, i)           \
    X(GLOBAL_LOAD,  global_float4,          float4, i)           \
    X(GLOBAL_LOAD,  global_float4_stride_2, float4, 2 * i)       \
    X(GLOBAL_STORE, global_store_offset_1,  float,  i + 1)       \
    X(GLOBAL_STORE, global_store_stride_4,  float,  4 * i)       \
    X(SHARED_LOAD,  shared_reversed,        float,  31 - i)      \
    X(SHARED_LOAD,  shared_stride_2,        float,  2 * i)       \
    X(SHARED_LOAD,  shared_stride_3,        float,  3 * i)       \
    X(SHARED_LOAD,  shared_stride_8,        float,  8 * i)       \
    X(SHARED_LOAD,  shared_stride_32,       float,  32 * i)      \
    X(SHARED_LOAD,  shared_stride_33,       float,  33 * i)      \
    X(SHARED_LOAD,  shared_broadcast,       float,  i / 32)      \
    X(SHARED_LOAD,  shared_four_in_a_bank,  float,  i % 4 * 32)  \
    X(SHARED_LOAD,  shared_bytes,           char,   31 - i)      \
    X(SHARED_LOAD,  shared_double,          double, 31 - i)      \
    X(SHARED_LOAD,  shared_double_stride_2, double, 2 * i)       \
    X(SHARED_LOAD,  shared_double_halves,   double, i / 2 + i % 2 * 16) \
    X(SHARED_LOAD,  shared_float4,          float4, 31 - i)      \
    X(SHARED_LOAD,  shared_float4_stride_2, float4, 2 * i)       \
    X(SHARED_LOAD,  shared_float4_broadcast, float4, i / 32)     \
    X(SHARED_STORE, shared_store_stride_2,  float,  2 * i)       \
    X(SHARED_STORE, shared_store_stride_32, float,  32 * i)      \
    X(WMMA_GLOBAL,  wmma_global_rows,       row_major, 64)       \
    X(WMMA_GLOBAL,  wmma_global_columns,    col_major, 64)       \
    X(WMMA_GLOBAL,  wmma_global_packed,     row_major, 16)       \
    X(WMMA_LOAD,    wmma_load_16,           row_major, 16)       \
    X(WMMA_LOAD,    wmma_load_64,           row_major, 64)       \
    X(WMMA_LOAD,    wmma_load_72,           row_major, 72)       \
    X(WMMA_LOAD,    wmma_load_columns_32,   col_major, 32)       \
    X(WMMA_STORE,   wmma_store_32,          row_major, 32)       \
    X(WMMA_STORE,   wmma_store_40,          row_major, 40)       \
    X(WMMA_STORE,   wmma_store_columns_32,  col_major, 32)       \
    X(LDMATRIX,     ldmatrix_packed,        X4,     i)           \
    X(LDMATRIX,     ldmatrix_stride_8,      X4,     8 * i)       \
    X(LDMATRIX,     ldmatrix_swizzled,      X4,     8 * i ^ i % 8) \
    X(LDMATRIX,     ldmatrix_one,           X1,     4 * i)       \
    X(ASYNC_COPY,   async_float4,           float4, i)           \
    X(ASYNC_COPY,   async_stride_4,         float,  4 * i)
// clang-format on

#define DEFINE(shape, name, T, index) shape(name, T, index)
PATTERNS(DEFINE)

int main(int count, char** arguments) {
    const size_t bytes = 1 << 16;
    void *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemset(in, 0, bytes);
#define LAUNCH(shape, name, T, index) \
    if (count == 1 || strcmp(arguments[1], #name) == 0) name<<<1, 32>>>(in, out);
    PATTERNS(LAUNCH)
    const cudaError_t result = cudaDeviceSynchronize();
    cudaFree(in);
    cudaFree(out);
    return result != cudaSuccess;
}
