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

extern "C" const char* cublasGetStatusName(cublasStatus_t status);
extern "C" const char* cublasGetStatusString(cublasStatus_t status);

#endif
