#include "sim/cuda/libraries/cublas/product.hpp"

#include <algorithm>

#include "sim/cuda/libraries/cublas/multiply.hpp"

namespace cudasim::cublas {
namespace {

std::vector<Matrix> matrices_of(Job& job, const Batch& batch, long count) {
    const Matrix& first = batch.first;
    if (batch.by_pointers)
        job.read({first.name, first.start, sizeof(Address), Operand::Role::Pointers, 1, count});
    std::vector<Matrix> matrices(count, first);
    for (long i = 0; i < count; ++i) {
        if (count > 1 || batch.by_pointers) matrices[i].index = i;
        matrices[i].start = batch.by_pointers ? reinterpret_cast<const Address*>(first.start)[i]
                                              : first.start + i * batch.stride * first.element;
    }
    return matrices;
}

void check_results_apart(const Call& call, std::vector<Matrix> results) {
    std::ranges::stable_sort(results, {}, &Matrix::start);
    const auto pair = std::ranges::adjacent_find(results, overlap);
    if (pair == results.end()) return;
    reject(call, {},
           say::kResultsOverlap({{"operand", pair[0].title()}, {"other", pair[1].title()}}),
           Kind::Race);
}

void run_product(Job& job, const Product& product) {
    job.if_null = kInvalidValue;
    const double alpha = product.alpha.read(job);
    const double beta = product.beta.read(job);
    // An input whose factor is 0 is not read, and may hold anything.
    const bool multiplies = alpha != 0 && product.a.first.width() != 0;
    const auto a = matrices_of(job, product.a, multiplies ? product.count : 0);
    const auto b = matrices_of(job, product.b, multiplies ? product.count : 0);
    const auto c = matrices_of(job, product.c, beta != 0 ? product.count : 0);
    const auto d = matrices_of(job, product.d, product.count);
    for (const auto* inputs : {&a, &b, &c}) {
        for (const Matrix& input : *inputs) job.read(input);
    }
    for (const Matrix& result : d) job.write(result);
    check_results_apart(job.call, d);

    const long m = product.d.first.height();
    const long n = product.d.first.width();
    for (long i = 0; i < product.count; ++i) {
        if (multiplies) check_apart(job.call, d[i], a[i]);
        if (multiplies) check_apart(job.call, d[i], b[i]);
        std::vector<double> results =
            multiplies ? multiply(a[i], b[i]) : std::vector<double>(m * n);
        for (long column = 0; column < n; ++column) {
            for (long row = 0; row < m; ++row) {
                double& result = results[column * m + row];
                result = alpha * result + (beta != 0 ? beta * c[i].at(row, column) : 0);
            }
        }
        if (product.epilogue) product.epilogue(job, multiplies ? b[i] : product.b.first, results);
        for (long column = 0; column < n; ++column) {
            for (long row = 0; row < m; ++row) d[i].set(row, column, results[column * m + row]);
        }
    }
}

}  // namespace

void queue_product(const Call& call, cudaStream_t stream, const Product& product) {
    if (product.count == 0 || product.d.first.rows == 0 || product.d.first.columns == 0) return;
    queue_job(call, stream, [product](Job& job) { run_product(job, product); });
}

cudaDataType scale_type(const Call& call, cublasComputeType_t compute, cudaDataType a,
                        cudaDataType b, cudaDataType c, Status if_not) {
    const auto if_supported = [&](cudaDataType scale, bool is_supported) {
        if (!is_supported || a != b) reject(call, if_not, say::kUnsupportedTypes);
        return scale;
    };
    const bool is_16_bits = a == CUDA_R_16F || a == CUDA_R_16BF;
    switch (compute) {
        case CUBLAS_COMPUTE_16F:
        case CUBLAS_COMPUTE_16F_PEDANTIC: return if_supported(a, a == CUDA_R_16F && c == a);
        case CUBLAS_COMPUTE_64F:
        case CUBLAS_COMPUTE_64F_PEDANTIC: return if_supported(a, a == CUDA_R_64F && c == a);
        case CUBLAS_COMPUTE_32I:
        case CUBLAS_COMPUTE_32I_PEDANTIC: return if_supported(c, a == CUDA_R_8I && c == CUDA_R_32I);
        case CUBLAS_COMPUTE_32F:
        case CUBLAS_COMPUTE_32F_PEDANTIC:
        case CUBLAS_COMPUTE_32F_FAST_16F:
        case CUBLAS_COMPUTE_32F_FAST_16BF:
        case CUBLAS_COMPUTE_32F_FAST_TF32:
            return if_supported(CUDA_R_32F, c == CUDA_R_32F ? is_16_bits || a == c || a == CUDA_R_8I
                                                            : is_16_bits && a == c);
    }
    return if_supported(a, false);
}

}  // namespace cudasim::cublas
