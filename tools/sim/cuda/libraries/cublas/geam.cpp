// C = alpha * A + beta * B, which is also how cuBLAS transposes a matrix.
#include "sim/cuda/libraries/cublas/matrix.hpp"

namespace cudasim::cublas {
namespace {

struct Term {
    Scalar factor;
    Matrix matrix;
};

/// A term may be the result itself, if it is laid out in the same way.
void check_in_place(const Call& call, const Matrix& result, const Matrix& input) {
    if (input.start == result.start && (input.is_transposed || input.leading != result.leading))
        check_apart(call, result, input, kInvalidValue);
}

/// Returns the factor. With a factor of 0 the matrix is not read.
double read_term(Job& job, const Term& term, const Matrix& result) {
    const double factor = term.factor.read(job);
    if (factor == 0) return 0;
    job.read(term.matrix);
    if (term.matrix.start != result.start) check_apart(job.call, result, term.matrix);
    return factor;
}

void add_terms(Job& job, const Term& a, const Term& b, const Matrix& result) {
    const double alpha = read_term(job, a, result);
    const double beta = read_term(job, b, result);
    job.write(result);
    for (long column = 0; column < result.width(); ++column) {
        for (long row = 0; row < result.height(); ++row) {
            result.set(row, column,
                       (alpha != 0 ? alpha * a.matrix.at(row, column) : 0) +
                           (beta != 0 ? beta * b.matrix.at(row, column) : 0));
        }
    }
}

cublasStatus_t geam(const char* name, cublasHandle_t handle, cublasOperation_t transa,
                    cublasOperation_t transb, int m, int n, const void* alpha, const void* beta,
                    const Given& a, const Given& b, const Given& c) {
    return blas_call(name, handle, [&](Call& call, cublasContext& context) {
        need_at_least(call, "m", m, 0);
        need_at_least(call, "n", n, 0);
        const Term first{Scalar(call, context.pointer_mode, {"alpha", alpha, c.type}),
                         matrix(call, a, m, n, transposes(call, "transa", transa))};
        const Term second{Scalar(call, context.pointer_mode, {"beta", beta, c.type}),
                          matrix(call, b, m, n, transposes(call, "transb", transb))};
        const Matrix result = matrix(call, c, m, n);
        check_in_place(call, result, first.matrix);
        check_in_place(call, result, second.matrix);
        queue_job(call, context.stream, [=](Job& job) { add_terms(job, first, second, result); });
    });
}

}  // namespace
}  // namespace cudasim::cublas

using namespace cudasim::cublas;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names.
#define CUDASIM_DEFINE(S, T)                                                                      \
    cublasStatus_t cublas##S##geam(                                                               \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,  \
        const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb, T* c, int ldc) { \
        return geam(__func__, handle, transa, transb, m, n, alpha, beta,                          \
                    {"A", a, kTypeOf<T>, lda}, {"B", b, kTypeOf<T>, ldb},                         \
                    {"C", c, kTypeOf<T>, ldc});                                                   \
    }
// NOLINTEND(bugprone-macro-parentheses)
CUDASIM_DEFINE(S, float)
CUDASIM_DEFINE(D, double)
#undef CUDASIM_DEFINE
