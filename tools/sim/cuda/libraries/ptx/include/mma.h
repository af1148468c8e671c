// WMMA: a warp loads, multiplies and stores small matrices, of which each lane holds a fragment.
#ifndef CUDASIM_MMA_H
#define CUDASIM_MMA_H

#include <cuda_bf16.h>

#include "cudasim/ptx/matrices.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace detail {

using cudasim::ptx::FragmentType;
using cudasim::ptx::Number;
using cudasim::ptx::Role;

template <class T, class... Choices>
inline constexpr bool is_one_of = (std::is_same<T, Choices>::value || ...);

template <class T>
inline constexpr Number number_of = is_one_of<T, half>              ? Number::Half
                                    : is_one_of<T, nv_bfloat16>     ? Number::BFloat
                                    : is_one_of<T, precision::tf32> ? Number::Tf32
                                    : is_one_of<T, float>           ? Number::Float
                                    : is_one_of<T, double>          ? Number::Double
                                    : is_one_of<T, signed char>     ? Number::Int8
                                    : is_one_of<T, unsigned char>   ? Number::UInt8
                                                                    : Number::Int;

template <class Use, int m, int n, int k, class T, class Layout>
constexpr bool is_fragment() {
    constexpr bool is_sum = is_one_of<Use, accumulator>;
    if (is_sum ? !is_one_of<Layout, void> : !is_one_of<Layout, row_major, col_major>) return false;
    if (m == 8 && n == 8 && k == 4) return is_one_of<T, double>;
    if (m == 16 && n == 16 && k == 8)
        return is_sum ? is_one_of<T, float> : is_one_of<T, precision::tf32>;
    return k == 16 && m * n == 256 && m >= 8 && n >= 8 &&
           (is_sum ? is_one_of<T, half, float, int>
                   : is_one_of<T, half, nv_bfloat16, signed char, unsigned char>);
}

template <class Factor, class Sum>
inline constexpr bool can_add_up_in = is_one_of<Factor, half>     ? is_one_of<Sum, half, float>
                                      : is_one_of<Factor, double> ? is_one_of<Sum, double>
                                      : std::is_integral<Factor>::value ? is_one_of<Sum, int>
                                                                        : is_one_of<Sum, float>;

template <class Fragment, class Value>
CUDASIM_PURE void fill(Fragment& whole, const Value& value) {
    for (auto& element : whole.x) element = value;
}

}  // namespace detail

template <class Use, int m, int n, int k, class T, class Layout = void>
struct alignas(8) fragment {
    static_assert(detail::is_fragment<Use, m, n, k, T, Layout>(),
                  "WMMA has no such fragment: the shapes are 16x16x16, 32x8x16 and 8x32x16, "
                  "16x16x8 for tf32 and 8x8x4 for double; matrix_a and matrix_b need a layout and "
                  "cannot hold float; an accumulator takes no layout");

    using element_type = T;
    using storage_element_type =
        std::conditional_t<detail::is_one_of<T, precision::tf32>, float, T>;

    static constexpr detail::FragmentType cudasim_type = {
        detail::is_one_of<Use, matrix_a>   ? detail::Role::A
        : detail::is_one_of<Use, matrix_b> ? detail::Role::B
                                           : detail::Role::C,
        detail::number_of<T>, m, n, k};

    /// A factor of halves always has 16, some of them copies.
    enum {
        num_elements = detail::is_one_of<Use, accumulator> ? m * n / 32
                       : detail::is_one_of<T, half>        ? 16
                       : detail::is_one_of<Use, matrix_a>  ? m * k / 32
                                                           : k * n / 32,
        num_storage_elements = num_elements
    };

    storage_element_type x[num_elements];
};

template <class Use, int m, int n, int k, class T, class Layout>
CUDASIM_ACCESS void fill_fragment(
    fragment<Use, m, n, k, T, Layout>& whole,
    const typename fragment<Use, m, n, k, T, Layout>::storage_element_type& value) {
    const auto copy = value;
    fragment<Use, m, n, k, T, Layout> filled;
    detail::fill(filled, copy);
    whole = filled;
}

template <class Use, int m, int n, int k, class T, class Layout>
CUDASIM_ACCESS void load_matrix_sync(
    fragment<Use, m, n, k, T, Layout>& loaded,
    const typename fragment<Use, m, n, k, T, Layout>::storage_element_type* matrix,
    unsigned stride) {
    static_assert(!detail::is_one_of<Use, accumulator>,
                  "to load an accumulator, also give wmma::mem_row_major or wmma::mem_col_major");
    constexpr detail::FragmentType type = fragment<Use, m, n, k, T, Layout>::cudasim_type;
    cudasim::ptx::load_matrix(type, &loaded, matrix, stride, detail::is_one_of<Layout, row_major>);
}

template <int m, int n, int k, class T>
CUDASIM_ACCESS void load_matrix_sync(fragment<accumulator, m, n, k, T>& loaded, const T* matrix,
                                     unsigned stride, layout_t layout) {
    constexpr detail::FragmentType type = fragment<accumulator, m, n, k, T>::cudasim_type;
    cudasim::ptx::load_matrix(type, &loaded, matrix, stride, layout == mem_row_major);
}

template <int m, int n, int k, class T>
CUDASIM_ACCESS void store_matrix_sync(T* matrix, const fragment<accumulator, m, n, k, T>& stored,
                                      unsigned stride, layout_t layout) {
    constexpr detail::FragmentType type = fragment<accumulator, m, n, k, T>::cudasim_type;
    cudasim::ptx::store_matrix(type, &stored, matrix, stride, layout == mem_row_major);
}

template <int m, int n, int k, class Result, class Factor, class LayoutA, class LayoutB, class Sum,
          class... Flag>
CUDASIM_ACCESS void mma_sync(fragment<accumulator, m, n, k, Result>& d,
                             const fragment<matrix_a, m, n, k, Factor, LayoutA>& a,
                             const fragment<matrix_b, m, n, k, Factor, LayoutB>& b,
                             const fragment<accumulator, m, n, k, Sum>& c, Flag... saturates) {
    static_assert(sizeof...(Flag) <= std::is_integral<Sum>::value,
                  "only a product of integers takes a fifth argument");
    static_assert(detail::can_add_up_in<Factor, Sum> && detail::can_add_up_in<Factor, Result>,
                  "the accumulator has the wrong type: half needs half or float, bfloat16 and tf32 "
                  "need float, and 8-bit integers need int");
    constexpr detail::FragmentType type = fragment<accumulator, m, n, k, Sum>::cudasim_type;
    cudasim::ptx::multiply(type, detail::number_of<Factor>, detail::number_of<Result>, &d, &a, &b,
                           &c, (saturates || ...));
}

CUDASIM_PURE float __float_to_tf32(float value) { return cudasim::ptx::to_tf32(value); }

}  // namespace nvcuda::wmma
// NOLINTEND(bugprone-reserved-identifier)

#endif
