// cudaMemset sets bytes. These forms see the types of the elements and of the value, which show
// when a program expects more.
#pragma once

#include <type_traits>

#include "runtime_api.h"

namespace cudasim {
/// Returns the byte that the value sets. `is_wide` says that an element is a number of several bytes.
int check_fill(const char* call, double value, bool is_float, bool is_wide);

template <class T, class Value>
using FillResult = typename std::enable_if<
    std::is_convertible<T*, void*>::value && std::is_arithmetic<Value>::value, cudaError_t>::type;

template <class T, class Value>
int fill_byte(const char* call, Value value) {
    using Number = typename std::conditional<std::is_arithmetic<T>::value, T, char>::type;
    return check_fill(call, static_cast<double>(value), std::is_floating_point<Value>::value,
                      sizeof(Number) > 1);
}
}  // namespace cudasim

template <class T, class Value>
cudasim::FillResult<T, Value> cudaMemset(T* to, Value value, size_t bytes) {
    return cudaMemset((void*)to, cudasim::fill_byte<T>(__func__, value), bytes);
}
template <class T, class Value>
cudasim::FillResult<T, Value> cudaMemsetAsync(T* to, Value value, size_t bytes,
                                              cudaStream_t stream = nullptr) {
    return cudaMemsetAsync((void*)to, cudasim::fill_byte<T>(__func__, value), bytes, stream);
}
template <class T, class Value>
cudasim::FillResult<T, Value> cudaMemset2D(T* to, size_t pitch, Value value, size_t width,
                                           size_t height) {
    return cudaMemset2D((void*)to, pitch, cudasim::fill_byte<T>(__func__, value), width, height);
}
