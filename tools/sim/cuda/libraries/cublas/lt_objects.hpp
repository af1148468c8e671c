// What the handles of cuBLASLt point to. Each member has the size of its attribute.
#pragma once

#include <cublasLt.h>

#include "sim/cuda/libraries/cublas/handle.hpp"

struct cublasLtMatrixLayoutStruct {
    static constexpr const char* kCreate = "cublasLtMatrixLayoutCreate";
    static constexpr auto kIfInvalid = cudasim::cublas::kInvalidValue;

    cudaDataType type;
    std::int64_t rows, columns, leading;
    cublasLtOrder_t order = CUBLASLT_ORDER_COL;
    std::int32_t count = 1;
    std::int64_t stride = 0;
};

struct cublasLtMatmulDescStruct {
    static constexpr const char* kCreate = "cublasLtMatmulDescCreate";
    static constexpr auto kIfInvalid = cudasim::cublas::kInvalidValue;

    cublasComputeType_t compute;
    cudaDataType scale_type;
    cublasPointerMode_t pointer_mode = CUBLAS_POINTER_MODE_HOST;
    cublasOperation_t transa = CUBLAS_OP_N, transb = CUBLAS_OP_N;
    cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_DEFAULT;
    const void* bias = nullptr;
    std::int32_t bias_type = -1;  ///< That of D, unless it is set.
    const void* auxiliary = nullptr;
    std::int64_t auxiliary_leading = 0;
};

struct cublasLtMatmulPreferenceStruct {
    static constexpr const char* kCreate = "cublasLtMatmulPreferenceCreate";
    static constexpr auto kIfInvalid = cudasim::cublas::kInvalidValue;

    std::uint64_t most_workspace = 0;
};
