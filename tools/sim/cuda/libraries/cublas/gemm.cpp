// The spellings of a matrix product: by type, batched or not, and with types as arguments.
#include "sim/cuda/libraries/cublas/product.hpp"

namespace cudasim::cublas {
namespace {

struct GemmArguments {
    cublasHandle_t handle;
    cublasOperation_t transa, transb;
    int m, n, k;
    const void *alpha, *beta;
    Given a, b, c;
    cublasComputeType_t compute;
};

struct Batching {
    int count = 1;
    bool by_pointers = false;
    long long stride_a = 0, stride_b = 0, stride_c = 0;
};

cublasStatus_t gemm(const char* name, const GemmArguments& given, const Batching& batching = {}) {
    return blas_call(name, given.handle, [&](Call& call, cublasContext& context) {
        const bool transposes_a = transposes(call, "transa", given.transa);
        const bool transposes_b = transposes(call, "transb", given.transb);
        need_at_least(call, "m", given.m, 0);
        need_at_least(call, "n", given.n, 0);
        need_at_least(call, "k", given.k, 0);
        need_at_least(call, "batchCount", batching.count, 0);
        const Batch a{matrix(call, given.a, given.m, given.k, transposes_a), batching.stride_a,
                      batching.by_pointers};
        const Batch b{matrix(call, given.b, given.k, given.n, transposes_b), batching.stride_b,
                      batching.by_pointers};
        const Batch c{matrix(call, given.c, given.m, given.n), batching.stride_c,
                      batching.by_pointers};
        const cudaDataType scale = scale_type(call, given.compute, given.a.type, given.b.type,
                                              given.c.type, kNotSupported);
        const Scalar alpha(call, context.pointer_mode, {"alpha", given.alpha, scale});
        const Scalar beta(call, context.pointer_mode, {"beta", given.beta, scale});
        queue_product(call, context.stream, {alpha, beta, a, b, c, c, batching.count});
    });
}

cublasComputeType_t compute_type(cublasComputeType_t compute) { return compute; }

cublasComputeType_t compute_type(cudaDataType type) {
    switch (type) {
        case CUDA_R_16F: return CUBLAS_COMPUTE_16F;
        case CUDA_R_64F: return CUBLAS_COMPUTE_64F;
        case CUDA_R_32I: return CUBLAS_COMPUTE_32I;
        default: return CUBLAS_COMPUTE_32F;
    }
}

}  // namespace
}  // namespace cudasim::cublas

using namespace cudasim::cublas;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names.
#define CUDASIM_ARGUMENTS(a_type, b_type, c_type, compute)                      \
    GemmArguments {                                                             \
        handle, transa, transb, m, n, k, alpha, beta, {"A", a, a_type, lda},    \
            {"B", b, b_type, ldb}, {"C", c, c_type, ldc}, compute_type(compute) \
    }
#define CUDASIM_ARGUMENTS_OF(T) CUDASIM_ARGUMENTS(kTypeOf<T>, kTypeOf<T>, kTypeOf<T>, kTypeOf<T>)

#define CUDASIM_DEFINE(S, T)                                                                       \
    cublasStatus_t cublas##S##gemm(CUDASIM_GEMM_SHAPE, const T* alpha, const T* a, int lda,        \
                                   const T* b, int ldb, const T* beta, T* c, int ldc) {            \
        return gemm(__func__, CUDASIM_ARGUMENTS_OF(T));                                            \
    }                                                                                              \
    cublasStatus_t cublas##S##gemmBatched(CUDASIM_GEMM_SHAPE, const T* alpha, const T* const a[],  \
                                          int lda, const T* const b[], int ldb, const T* beta,     \
                                          T* const c[], int ldc, int count) {                      \
        return gemm(__func__, CUDASIM_ARGUMENTS_OF(T), {count, true});                             \
    }                                                                                              \
    cublasStatus_t cublas##S##gemmStridedBatched(CUDASIM_GEMM_SHAPE, const T* alpha, const T* a,   \
                                                 int lda, long long stride_a, const T* b, int ldb, \
                                                 long long stride_b, const T* beta, T* c, int ldc, \
                                                 long long stride_c, int count) {                  \
        return gemm(__func__, CUDASIM_ARGUMENTS_OF(T),                                             \
                    {count, false, stride_a, stride_b, stride_c});                                 \
    }
CUDASIM_DEFINE(S, float)
CUDASIM_DEFINE(D, double)
CUDASIM_DEFINE(H, __half)
#undef CUDASIM_DEFINE

cublasStatus_t cublasSgemmEx(CUDASIM_GEMM_SHAPE, const float* alpha, const void* a,
                             cudaDataType a_type, int lda, const void* b, cudaDataType b_type,
                             int ldb, const float* beta, void* c, cudaDataType c_type, int ldc) {
    return gemm(__func__, CUDASIM_ARGUMENTS(a_type, b_type, c_type, CUBLAS_COMPUTE_32F));
}

#define CUDASIM_DEFINE(Compute)                                                                   \
    cublasStatus_t cublasGemmEx(CUDASIM_GEMM_SHAPE, const void* alpha, const void* a,             \
                                cudaDataType a_type, int lda, const void* b, cudaDataType b_type, \
                                int ldb, const void* beta, void* c, cudaDataType c_type, int ldc, \
                                Compute compute, cublasGemmAlgo_t) {                              \
        return gemm(__func__, CUDASIM_ARGUMENTS(a_type, b_type, c_type, compute));                \
    }                                                                                             \
    cublasStatus_t cublasGemmBatchedEx(CUDASIM_GEMM_SHAPE, const void* alpha,                     \
                                       const void* const a[], cudaDataType a_type, int lda,       \
                                       const void* const b[], cudaDataType b_type, int ldb,       \
                                       const void* beta, void* const c[], cudaDataType c_type,    \
                                       int ldc, int count, Compute compute, cublasGemmAlgo_t) {   \
        return gemm(__func__, CUDASIM_ARGUMENTS(a_type, b_type, c_type, compute), {count, true}); \
    }                                                                                             \
    cublasStatus_t cublasGemmStridedBatchedEx(                                                    \
        CUDASIM_GEMM_SHAPE, const void* alpha, const void* a, cudaDataType a_type, int lda,       \
        long long stride_a, const void* b, cudaDataType b_type, int ldb, long long stride_b,      \
        const void* beta, void* c, cudaDataType c_type, int ldc, long long stride_c, int count,   \
        Compute compute, cublasGemmAlgo_t) {                                                      \
        return gemm(__func__, CUDASIM_ARGUMENTS(a_type, b_type, c_type, compute),                 \
                    {count, false, stride_a, stride_b, stride_c});                                \
    }
// NOLINTEND(bugprone-macro-parentheses)
CUDASIM_DEFINE(cublasComputeType_t)
namespace cudasim::cublas::old {
CUDASIM_DEFINE(cudaDataType)
}
#undef CUDASIM_DEFINE
#undef CUDASIM_ARGUMENTS_OF
#undef CUDASIM_ARGUMENTS
