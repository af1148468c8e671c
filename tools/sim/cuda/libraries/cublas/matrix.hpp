// The matrices, vectors and scalars of a call. Their elements are read and written as doubles,
// which hold every type's values exactly.
#pragma once

#include "sim/cuda/libraries/cublas/handle.hpp"

namespace cudasim::cublas {

template <class T>
inline constexpr cudaDataType kTypeOf = sizeof(T) == 2   ? CUDA_R_16F
                                        : sizeof(T) == 4 ? CUDA_R_32F
                                                         : CUDA_R_64F;

/// The operand says how it is stored, and the functions here see it after any transposing.
struct Matrix : Operand {
    cudaDataType type = CUDA_R_32F;
    bool is_transposed = false;
    bool is_reversed = false;  ///< A vector with a negative step starts at its end.

    long height() const { return is_transposed ? columns : rows; }
    long width() const { return is_transposed ? rows : columns; }
    double at(long row, long column = 0) const;
    void set(long row, long column, double value) const;
    Matrix transposed() const;
};

/// An argument as the program gives it. `leading` is a vector's step.
struct Given {
    const char* name;
    const void* pointer;
    cudaDataType type;
    long leading = 1;
};

/// Whether the operation transposes. `name` is that of the argument.
bool transposes(const Call& call, const char* name, cublasOperation_t operation);
/// A matrix that is `height` by `width` after any transposing. Checks its leading dimension.
Matrix matrix(const Call& call, const Given& given, long height, long width,
              bool is_transposed = false);
/// A single column.
Matrix vector(const Given& given, long length);

/// Such as alpha, or the result of a sum. The pointer mode says on which side it is.
class Scalar {
public:
    /// cuBLAS copies the result of a dot product, which happens to work for a device pointer too.
    enum class Use { Input, Result, CopiedResult };
    Scalar(const Call& call, cublasPointerMode_t pointer_mode, const Given& given,
           Use use = Use::Input);

    double read(Job& job) const;
    void write(Job& job, double value) const;
    bool is_on_host() const { return is_on_host_; }

private:
    Matrix place_;
    bool is_on_host_;
    double host_value_ = 0;
};

bool overlap(const Matrix& one, const Matrix& other);
/// Ends the call if they overlap.
void check_apart(const Call& call, const Matrix& result, const Matrix& input, Status status = {});

}  // namespace cudasim::cublas
