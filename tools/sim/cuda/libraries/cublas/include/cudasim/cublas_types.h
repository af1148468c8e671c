// The types and constants of cuBLAS.
#ifndef CUDASIM_CUBLAS_TYPES_H
#define CUDASIM_CUBLAS_TYPES_H

#include <library_types.h>

#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 130000

#define CUDASIM_CUBLAS_STATUSES(X)                                                     \
    X(CUBLAS_STATUS_SUCCESS, 0, "success")                                             \
    X(CUBLAS_STATUS_NOT_INITIALIZED, 1, "the library was not initialized")             \
    X(CUBLAS_STATUS_ALLOC_FAILED, 3, "the resource allocation failed")                 \
    X(CUBLAS_STATUS_INVALID_VALUE, 7,                                                  \
      "an unsupported value or parameter was passed to the function")                  \
    X(CUBLAS_STATUS_ARCH_MISMATCH, 8,                                                  \
      "the function requires an architectural feature absent from the device")         \
    X(CUBLAS_STATUS_MAPPING_ERROR, 11, "an access to GPU memory space failed")         \
    X(CUBLAS_STATUS_EXECUTION_FAILED, 13, "the function failed to launch on the GPU")  \
    X(CUBLAS_STATUS_INTERNAL_ERROR, 14, "an internal operation failed")                \
    X(CUBLAS_STATUS_NOT_SUPPORTED, 15, "the requested functionality is not supported") \
    X(CUBLAS_STATUS_LICENSE_ERROR, 16, "the license check failed")

enum cublasStatus_t {
#define CUDASIM_STATUS(name, code, text) name = (code),
    CUDASIM_CUBLAS_STATUSES(CUDASIM_STATUS)
#undef CUDASIM_STATUS
};

enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C, CUBLAS_OP_HERMITAN = CUBLAS_OP_C };
enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasAtomicsMode_t { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED };

enum cublasMath_t {
    CUBLAS_DEFAULT_MATH = 0,
    CUBLAS_TENSOR_OP_MATH = 1,
    CUBLAS_PEDANTIC_MATH = 2,
    CUBLAS_TF32_TENSOR_OP_MATH = 3,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16,
};

enum cublasComputeType_t {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC = 65,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC = 69,
    CUBLAS_COMPUTE_64F = 70,
    CUBLAS_COMPUTE_64F_PEDANTIC = 71,
    CUBLAS_COMPUTE_32I = 72,
    CUBLAS_COMPUTE_32I_PEDANTIC = 73,
    CUBLAS_COMPUTE_32F_FAST_16F = 74,
    CUBLAS_COMPUTE_32F_FAST_16BF = 75,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
};

// Programs count through the numbered algorithms, so the first and the last of each run are here.
enum cublasGemmAlgo_t {
    CUBLAS_GEMM_DEFAULT = -1,
    CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_ALGO0 = 0,
    CUBLAS_GEMM_ALGO23 = 23,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
    CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    CUBLAS_GEMM_ALGO0_TENSOR_OP = 100,
    CUBLAS_GEMM_ALGO15_TENSOR_OP = 115,
};

using cublasDataType_t = cudaDataType;
using cublasHandle_t = struct cublasContext*;

extern "C" const char* cublasGetStatusName(cublasStatus_t status);
extern "C" const char* cublasGetStatusString(cublasStatus_t status);

#endif
