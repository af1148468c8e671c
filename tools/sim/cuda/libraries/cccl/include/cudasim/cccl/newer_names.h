// Small things that programs for CUDA 13 use, and that Debian's libcu++ is too old to have. A name
// from a using-directive is found only where the library has none, so no version is tested.
#ifndef CUDASIM_CCCL_NEWER_NAMES_H
#define CUDASIM_CCCL_NEWER_NAMES_H

#include <cuda/std/functional>
#include <cuda/std/limits>
#include <type_traits>

namespace cudasim::cccl::newer_std {

struct identity {
    template <class T>
    constexpr T&& operator()(T&& value) const {
        return static_cast<T&&>(value);
    }
};

template <class T>
constexpr const T& min(const T& a, const T& b) {
    return b < a ? b : a;
}
template <class T>
constexpr const T& max(const T& a, const T& b) {
    return a < b ? b : a;
}
template <class T>
constexpr const T& clamp(const T& value, const T& low, const T& high) {
    return value < low ? low : high < value ? high : value;
}

}  // namespace cudasim::cccl::newer_std

namespace cudasim::cccl::newer {

/// For `void`, the type is that of the arguments.
template <class T, class A, class B>
using Chosen = std::conditional_t<std::is_void<T>::value, std::common_type_t<A, B>, T>;

template <class T = void>
struct minimum {
    template <class A, class B>
    constexpr Chosen<T, A, B> operator()(const A& a, const B& b) const {
        return newer_std::min<Chosen<T, A, B>>(a, b);
    }
};
template <class T = void>
struct maximum {
    template <class A, class B>
    constexpr Chosen<T, A, B> operator()(const A& a, const B& b) const {
        return newer_std::max<Chosen<T, A, B>>(a, b);
    }
};

template <class A, class B>
constexpr std::common_type_t<A, B> ceil_div(A a, B b) {
    return a / b + (a % b != 0);
}

}  // namespace cudasim::cccl::newer

namespace cuda {
using namespace cudasim::cccl::newer;
namespace std {
using namespace cudasim::cccl::newer_std;
}
}  // namespace cuda

#endif
