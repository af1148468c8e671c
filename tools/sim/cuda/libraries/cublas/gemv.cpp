// The products that have a vector as a factor.
#include "sim/cuda/libraries/cublas/product.hpp"

namespace cudasim::cublas {
namespace {

Matrix stepped_vector(const Call& call, const Given& given, long length,
                      Status if_zero = kInvalidValue) {
    if (given.leading == 0) reject(call, if_zero, say::kZeroStep({{"operand", given.name}}));
    return vector(given, length);
}

/// y = alpha * A * x + beta * y
cublasStatus_t gemv(const char* name, cublasHandle_t handle, cublasOperation_t trans, int m, int n,
                    const void* alpha, const void* beta, const Given& a, const Given& x,
                    const Given& y) {
    return blas_call(name, handle, [&](Call& call, cublasContext& context) {
        const bool is_transposed = transposes(call, "trans", trans);
        need_at_least(call, "m", m, 0);
        need_at_least(call, "n", n, 0);
        if (m == 0 || n == 0) return;
        const Matrix stored = matrix(call, a, m, n);
        const Matrix left = is_transposed ? stored.transposed() : stored;
        const Matrix right = vector(x, left.width());
        const Matrix result = stepped_vector(call, y, left.height(), {});
        queue_product(call, context.stream,
                      {Scalar(call, context.pointer_mode, {"alpha", alpha, a.type}),
                       Scalar(call, context.pointer_mode, {"beta", beta, a.type}),
                       {left},
                       {right},
                       {result},
                       {result}});
    });
}

/// A += alpha * x * (y transposed)
cublasStatus_t ger(const char* name, cublasHandle_t handle, int m, int n, const void* alpha,
                   const Given& x, const Given& y, const Given& a) {
    return blas_call(name, handle, [&](Call& call, cublasContext& context) {
        const double one = 1;
        need_at_least(call, "m", m, 0);
        need_at_least(call, "n", n, 0);
        const Matrix result = matrix(call, a, m, n);
        queue_product(call, context.stream,
                      {Scalar(call, context.pointer_mode, {"alpha", alpha, a.type}),
                       Scalar(call, CUBLAS_POINTER_MODE_HOST, {"beta", &one, CUDA_R_64F}),
                       {stepped_vector(call, x, m)},
                       {stepped_vector(call, y, n).transposed()},
                       {result},
                       {result}});
    });
}

}  // namespace
}  // namespace cudasim::cublas

using namespace cudasim::cublas;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names.
#define CUDASIM_DEFINE(S, T)                                                                       \
    cublasStatus_t cublas##S##gemv(cublasHandle_t handle, cublasOperation_t trans, int m, int n,   \
                                   const T* alpha, const T* a, int lda, const T* x, int incx,      \
                                   const T* beta, T* y, int incy) {                                \
        return gemv(__func__, handle, trans, m, n, alpha, beta, {"A", a, kTypeOf<T>, lda},         \
                    {"x", x, kTypeOf<T>, incx}, {"y", y, kTypeOf<T>, incy});                       \
    }                                                                                              \
    cublasStatus_t cublas##S##ger(cublasHandle_t handle, int m, int n, const T* alpha, const T* x, \
                                  int incx, const T* y, int incy, T* a, int lda) {                 \
        return ger(__func__, handle, m, n, alpha, {"x", x, kTypeOf<T>, incx},                      \
                   {"y", y, kTypeOf<T>, incy}, {"A", a, kTypeOf<T>, lda});                         \
    }
// NOLINTEND(bugprone-macro-parentheses)
CUDASIM_DEFINE(S, float)
CUDASIM_DEFINE(D, double)
#undef CUDASIM_DEFINE
