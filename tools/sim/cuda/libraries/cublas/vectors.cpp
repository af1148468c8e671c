// Level 1 of BLAS: the calls on vectors.
#include <cmath>

#include "sim/cuda/libraries/cublas/matrix.hpp"

namespace cudasim::cublas {
namespace {

using Reduction = double (*)(const Matrix& x, const Matrix& y);

/// `y` is empty unless the reduction has two inputs.
cublasStatus_t reduce(const char* name, cublasHandle_t handle, Reduction reduction, const Matrix& x,
                      const Matrix& y, const Given& result) {
    return blas_call(name, handle, [&](Call& call, cublasContext& context) {
        const Scalar answer(call, context.pointer_mode, result,
                            y.height() > 0 ? Scalar::Use::CopiedResult : Scalar::Use::Result);
        const Work work = queue_job(call, context.stream, [=](Job& job) {
            job.read(x);
            job.read(y);
            answer.write(job, reduction(x, y));
        });
        if (answer.is_on_host()) wait_for(work);
        Call::check_fault();
    });
}

/// The calls on a single vector take a step that is not positive to mean no elements.
Matrix only_vector(const Given& x, int n) { return vector(x, x.leading > 0 ? n : 0); }

cublasStatus_t reduce_one(const char* name, cublasHandle_t handle, Reduction reduction, int n,
                          const Given& x, const Given& result) {
    return reduce(name, handle, reduction, only_vector(x, n), vector(x, 0), result);
}

/// The first place of the largest magnitude times `sign`, counted from 1 as in Fortran.
template <int sign>
double place_of_extreme(const Matrix& x, const Matrix& /*y*/) {
    long best = 0;
    for (long i = 1; i < x.height(); ++i) {
        if (sign * std::abs(x.at(i)) > sign * std::abs(x.at(best))) best = i;
    }
    return x.height() == 0 ? 0 : best + 1;
}

double sum_of_magnitudes(const Matrix& x, const Matrix& /*y*/) {
    double sum = 0;
    for (long i = 0; i < x.height(); ++i) sum += std::abs(x.at(i));
    return sum;
}

double dot_product(const Matrix& x, const Matrix& y) {
    double sum = 0;
    for (long i = 0; i < x.height(); ++i) sum += x.at(i) * y.at(i);
    return sum;
}

double euclidean_norm(const Matrix& x, const Matrix& /*y*/) {
    long double sum = 0;  // The square of a double may overflow a double.
    for (long i = 0; i < x.height(); ++i) sum += static_cast<long double>(x.at(i)) * x.at(i);
    return std::sqrt(sum);
}

cublasStatus_t scale(const char* name, cublasHandle_t handle, const Given& given_alpha,
                     const Matrix& x) {
    return blas_call(name, handle, [&](Call& call, cublasContext& context) {
        const Scalar alpha(call, context.pointer_mode, given_alpha);
        queue_job(call, context.stream, [=](Job& job) {
            const double factor = alpha.read(job);
            job.read(x);
            job.write(x);
            for (long i = 0; i < x.height(); ++i) x.set(i, 0, factor * x.at(i));
        });
    });
}

cublasStatus_t add_scaled(const char* name, cublasHandle_t handle, const Given& given_alpha,
                          const Matrix& x, const Matrix& y) {
    return blas_call(name, handle, [&](Call& call, cublasContext& context) {
        const Scalar alpha(call, context.pointer_mode, given_alpha);
        queue_job(call, context.stream, [=](Job& job) {
            const double factor = alpha.read(job);
            if (factor == 0) return;
            job.read(x);
            job.read(y);
            job.write(y);
            for (long i = 0; i < x.height(); ++i) y.set(i, 0, factor * x.at(i) + y.at(i));
        });
    });
}

cublasStatus_t copy_or_swap(const char* name, cublasHandle_t handle, const Matrix& x,
                            const Matrix& y, bool swaps) {
    return blas_call(name, handle, [&](Call& call, cublasContext& context) {
        queue_job(call, context.stream, [=](Job& job) {
            job.read(x);
            if (swaps) job.read(y);
            if (swaps) job.write(x);
            job.write(y);
            for (long i = 0; i < x.height(); ++i) {
                const double old_x = x.at(i);
                if (swaps) x.set(i, 0, y.at(i));
                y.set(i, 0, old_x);
            }
        });
    });
}

cublasStatus_t rotate(const char* name, cublasHandle_t handle, const Matrix& x, const Matrix& y,
                      const Given& given_cosine, const Given& given_sine) {
    return blas_call(name, handle, [&](Call& call, cublasContext& context) {
        const Scalar cosine(call, context.pointer_mode, given_cosine);
        const Scalar sine(call, context.pointer_mode, given_sine);
        queue_job(call, context.stream, [=](Job& job) {
            const double c = cosine.read(job);
            const double s = sine.read(job);
            for (const Matrix& each : {x, y}) job.read(each);
            for (const Matrix& each : {x, y}) job.write(each);
            for (long i = 0; i < x.height(); ++i) {
                const double old_x = x.at(i);
                x.set(i, 0, c * old_x + s * y.at(i));
                y.set(i, 0, c * y.at(i) - s * old_x);
            }
        });
    });
}

}  // namespace
}  // namespace cudasim::cublas

using namespace cudasim::cublas;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names.
#define CUDASIM_VECTOR(x, T) vector({#x, x, kTypeOf<T>, inc##x}, n)
#define CUDASIM_DEFINE(S, s, T)                                                                    \
    cublasStatus_t cublasI##s##amax(cublasHandle_t handle, int n, const T* x, int incx,            \
                                    int* result) {                                                 \
        return reduce_one(__func__, handle, place_of_extreme<1>, n, {"x", x, kTypeOf<T>, incx},    \
                          {"result", result, CUDA_R_32I});                                         \
    }                                                                                              \
    cublasStatus_t cublasI##s##amin(cublasHandle_t handle, int n, const T* x, int incx,            \
                                    int* result) {                                                 \
        return reduce_one(__func__, handle, place_of_extreme<-1>, n, {"x", x, kTypeOf<T>, incx},   \
                          {"result", result, CUDA_R_32I});                                         \
    }                                                                                              \
    cublasStatus_t cublas##S##asum(cublasHandle_t handle, int n, const T* x, int incx,             \
                                   T* result) {                                                    \
        return reduce_one(__func__, handle, sum_of_magnitudes, n, {"x", x, kTypeOf<T>, incx},      \
                          {"result", result, kTypeOf<T>});                                         \
    }                                                                                              \
    cublasStatus_t cublas##S##nrm2(cublasHandle_t handle, int n, const T* x, int incx,             \
                                   T* result) {                                                    \
        return reduce_one(__func__, handle, euclidean_norm, n, {"x", x, kTypeOf<T>, incx},         \
                          {"result", result, kTypeOf<T>});                                         \
    }                                                                                              \
    cublasStatus_t cublas##S##dot(cublasHandle_t handle, int n, const T* x, int incx, const T* y,  \
                                  int incy, T* result) {                                           \
        return reduce(__func__, handle, dot_product, CUDASIM_VECTOR(x, T), CUDASIM_VECTOR(y, T),   \
                      {"result", result, kTypeOf<T>});                                             \
    }                                                                                              \
    cublasStatus_t cublas##S##scal(cublasHandle_t handle, int n, const T* alpha, T* x, int incx) { \
        return scale(__func__, handle, {"alpha", alpha, kTypeOf<T>},                               \
                     only_vector({"x", x, kTypeOf<T>, incx}, n));                                  \
    }                                                                                              \
    cublasStatus_t cublas##S##axpy(cublasHandle_t handle, int n, const T* alpha, const T* x,       \
                                   int incx, T* y, int incy) {                                     \
        return add_scaled(__func__, handle, {"alpha", alpha, kTypeOf<T>}, CUDASIM_VECTOR(x, T),    \
                          CUDASIM_VECTOR(y, T));                                                   \
    }                                                                                              \
    cublasStatus_t cublas##S##copy(cublasHandle_t handle, int n, const T* x, int incx, T* y,       \
                                   int incy) {                                                     \
        return copy_or_swap(__func__, handle, CUDASIM_VECTOR(x, T), CUDASIM_VECTOR(y, T), false);  \
    }                                                                                              \
    cublasStatus_t cublas##S##swap(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy) { \
        return copy_or_swap(__func__, handle, CUDASIM_VECTOR(x, T), CUDASIM_VECTOR(y, T), true);   \
    }                                                                                              \
    cublasStatus_t cublas##S##rot(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy,    \
                                  const T* cosine, const T* sine) {                                \
        return rotate(__func__, handle, CUDASIM_VECTOR(x, T), CUDASIM_VECTOR(y, T),                \
                      {"c", cosine, kTypeOf<T>}, {"s", sine, kTypeOf<T>});                         \
    }
// NOLINTEND(bugprone-macro-parentheses)
CUDASIM_DEFINE(S, s, float)
CUDASIM_DEFINE(D, d, double)
#undef CUDASIM_DEFINE
#undef CUDASIM_VECTOR
