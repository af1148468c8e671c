// The one operation that all matrix products come down to: d = alpha * a * b + beta * c, for each
// matrix of a batch.
#pragma once

#include "sim/cuda/libraries/cublas/matrix.hpp"

namespace cudasim::cublas {

/// Where the matrices of a batch are.
struct Batch {
    Matrix first;
    long stride = 0;           ///< In elements.
    bool by_pointers = false;  ///< `first` starts at an array of their addresses.
};

struct Product {
    Scalar alpha, beta;
    Batch a, b, c, d;
    long count = 1;
    /// May change one matrix's results, column by column, before they are stored in `d`.
    std::function<void(Job& job, const Matrix& b, std::vector<double>& results)> epilogue = {};
};

void queue_product(const Call& call, cudaStream_t stream, const Product& product);

/// The type of alpha and beta. Ends the call if cuBLAS has no product of these types.
cudaDataType scale_type(const Call& call, cublasComputeType_t compute, cudaDataType a,
                        cudaDataType b, cudaDataType c, Status if_not);

}  // namespace cudasim::cublas
