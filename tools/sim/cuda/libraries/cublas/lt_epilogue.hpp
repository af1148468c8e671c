// What cuBLASLt does to a product before it stores it: a bias, an activation, or their gradients.
#pragma once

#include "sim/cuda/libraries/cublas/lt_objects.hpp"
#include "sim/cuda/libraries/cublas/product.hpp"

namespace cudasim::cublas {

decltype(Product::epilogue) make_epilogue(const Call& call,
                                          const cublasLtMatmulDescStruct& description,
                                          const Matrix& d);

}  // namespace cudasim::cublas
