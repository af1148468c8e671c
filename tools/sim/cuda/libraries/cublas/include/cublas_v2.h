// The calls of cuBLAS that the simulator models.
#ifndef CUDASIM_CUBLAS_V2_H
#define CUDASIM_CUBLAS_V2_H

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <stdint.h>

#include "cudasim/cublas_types.h"

// Programs test the include guards of NVIDIA's headers to see what they may use.
#define CUBLAS_API_H_
#define CUBLAS_V2_H_

extern "C" {

cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int* version);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t* mode);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* workspace, size_t bytes);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names.
#define CUDASIM_CUBLAS_COPIES(Way)                                                                 \
    cublasStatus_t cublas##Way##Vector(int n, int element, const void* x, int incx, void* y,       \
                                       int incy);                                                  \
    cublasStatus_t cublas##Way##VectorAsync(int n, int element, const void* x, int incx, void* y,  \
                                            int incy, cudaStream_t stream);                        \
    cublasStatus_t cublas##Way##Matrix(int rows, int columns, int element, const void* a, int lda, \
                                       void* b, int ldb);                                          \
    cublasStatus_t cublas##Way##MatrixAsync(int rows, int columns, int element, const void* a,     \
                                            int lda, void* b, int ldb, cudaStream_t stream);
CUDASIM_CUBLAS_COPIES(Set)
CUDASIM_CUBLAS_COPIES(Get)
#undef CUDASIM_CUBLAS_COPIES

// S is for float, D for double, and H for half.
#define CUDASIM_CUBLAS_REAL(S, s, T)                                                               \
    cublasStatus_t cublasI##s##amax(cublasHandle_t handle, int n, const T* x, int incx,            \
                                    int* result);                                                  \
    cublasStatus_t cublasI##s##amin(cublasHandle_t handle, int n, const T* x, int incx,            \
                                    int* result);                                                  \
    cublasStatus_t cublas##S##asum(cublasHandle_t handle, int n, const T* x, int incx, T* result); \
    cublasStatus_t cublas##S##nrm2(cublasHandle_t handle, int n, const T* x, int incx, T* result); \
    cublasStatus_t cublas##S##dot(cublasHandle_t handle, int n, const T* x, int incx, const T* y,  \
                                  int incy, T* result);                                            \
    cublasStatus_t cublas##S##scal(cublasHandle_t handle, int n, const T* alpha, T* x, int incx);  \
    cublasStatus_t cublas##S##axpy(cublasHandle_t handle, int n, const T* alpha, const T* x,       \
                                   int incx, T* y, int incy);                                      \
    cublasStatus_t cublas##S##copy(cublasHandle_t handle, int n, const T* x, int incx, T* y,       \
                                   int incy);                                                      \
    cublasStatus_t cublas##S##swap(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy);  \
    cublasStatus_t cublas##S##rot(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy,    \
                                  const T* cosine, const T* sine);                                 \
    cublasStatus_t cublas##S##gemv(cublasHandle_t handle, cublasOperation_t trans, int m, int n,   \
                                   const T* alpha, const T* a, int lda, const T* x, int incx,      \
                                   const T* beta, T* y, int incy);                                 \
    cublasStatus_t cublas##S##ger(cublasHandle_t handle, int m, int n, const T* alpha, const T* x, \
                                  int incx, const T* y, int incy, T* a, int lda);                  \
    cublasStatus_t cublas##S##geam(                                                                \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb, T* c, int ldc);
CUDASIM_CUBLAS_REAL(S, s, float)
CUDASIM_CUBLAS_REAL(D, d, double)
#undef CUDASIM_CUBLAS_REAL

/// The parameters that every matrix product starts with.
#define CUDASIM_GEMM_SHAPE \
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k

#define CUDASIM_CUBLAS_GEMM(S, T)                                                                 \
    cublasStatus_t cublas##S##gemm(CUDASIM_GEMM_SHAPE, const T* alpha, const T* a, int lda,       \
                                   const T* b, int ldb, const T* beta, T* c, int ldc);            \
    cublasStatus_t cublas##S##gemmBatched(CUDASIM_GEMM_SHAPE, const T* alpha, const T* const a[], \
                                          int lda, const T* const b[], int ldb, const T* beta,    \
                                          T* const c[], int ldc, int count);                      \
    cublasStatus_t cublas##S##gemmStridedBatched(                                                 \
        CUDASIM_GEMM_SHAPE, const T* alpha, const T* a, int lda, long long stride_a, const T* b,  \
        int ldb, long long stride_b, const T* beta, T* c, int ldc, long long stride_c, int count);
CUDASIM_CUBLAS_GEMM(S, float)
CUDASIM_CUBLAS_GEMM(D, double)
CUDASIM_CUBLAS_GEMM(H, __half)
#undef CUDASIM_CUBLAS_GEMM

cublasStatus_t cublasSgemmEx(CUDASIM_GEMM_SHAPE, const float* alpha, const void* a,
                             cudaDataType a_type, int lda, const void* b, cudaDataType b_type,
                             int ldb, const float* beta, void* c, cudaDataType c_type, int ldc);

#define CUDASIM_CUBLAS_GEMM_EX(Compute)                                                           \
    cublasStatus_t cublasGemmEx(CUDASIM_GEMM_SHAPE, const void* alpha, const void* a,             \
                                cudaDataType a_type, int lda, const void* b, cudaDataType b_type, \
                                int ldb, const void* beta, void* c, cudaDataType c_type, int ldc, \
                                Compute compute, cublasGemmAlgo_t algorithm);                     \
    cublasStatus_t cublasGemmBatchedEx(                                                           \
        CUDASIM_GEMM_SHAPE, const void* alpha, const void* const a[], cudaDataType a_type,        \
        int lda, const void* const b[], cudaDataType b_type, int ldb, const void* beta,           \
        void* const c[], cudaDataType c_type, int ldc, int count, Compute compute,                \
        cublasGemmAlgo_t algorithm);                                                              \
    cublasStatus_t cublasGemmStridedBatchedEx(                                                    \
        CUDASIM_GEMM_SHAPE, const void* alpha, const void* a, cudaDataType a_type, int lda,       \
        long long stride_a, const void* b, cudaDataType b_type, int ldb, long long stride_b,      \
        const void* beta, void* c, cudaDataType c_type, int ldc, long long stride_c, int count,   \
        Compute compute, cublasGemmAlgo_t algorithm);
// NOLINTEND(bugprone-macro-parentheses)
CUDASIM_CUBLAS_GEMM_EX(cublasComputeType_t)

}  // extern "C"

// Before CUDA 11, a data type said how to compute. cuBLAS still has these overloads.
namespace cudasim::cublas::old {
CUDASIM_CUBLAS_GEMM_EX(cudaDataType)
}
using cudasim::cublas::old::cublasGemmBatchedEx;
using cudasim::cublas::old::cublasGemmEx;
using cudasim::cublas::old::cublasGemmStridedBatchedEx;
#undef CUDASIM_CUBLAS_GEMM_EX

// NVIDIA's header adds this ending to some names, and a few programs spell it out.
#define cublasCreate_v2 cublasCreate
#define cublasDestroy_v2 cublasDestroy
#define cublasSetStream_v2 cublasSetStream
#define cublasSgemm_v2 cublasSgemm
#define cublasDgemm_v2 cublasDgemm

#endif
