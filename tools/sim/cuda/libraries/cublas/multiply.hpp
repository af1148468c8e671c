// The arithmetic of a matrix product.
#pragma once

#include "sim/cuda/libraries/cublas/matrix.hpp"

namespace cudasim::cublas {

/// a times b, column by column. The sums are of floats, unless the inputs are doubles or integers.
std::vector<double> multiply(const Matrix& a, const Matrix& b);

}  // namespace cudasim::cublas
