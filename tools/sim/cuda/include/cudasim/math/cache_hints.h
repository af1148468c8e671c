// Loads and stores with a hint for the GPU's caches. Here they are plain accesses.
#pragma once

#include "../builtin.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
namespace cudasim::math {
/// Keeps an argument out of deduction, so that `__stcg(floats, 0)` converts the 0.
template <class T>
struct Exactly {
    using Type = T;
};
}  // namespace cudasim::math

#define CUDASIM_LOAD(name)                    \
    template <class T>                        \
    CUDASIM_ACCESS T name(const T* address) { \
        const T value = *address;             \
        return value;                         \
    }
#define CUDASIM_STORE(name)                                                                \
    template <class T>                                                                     \
    CUDASIM_ACCESS void name(T* address, typename cudasim::math::Exactly<T>::Type value) { \
        *address = value;                                                                  \
    }

CUDASIM_LOAD(__ldg)
CUDASIM_LOAD(__ldca)
CUDASIM_LOAD(__ldcg)
CUDASIM_LOAD(__ldcs)
CUDASIM_LOAD(__ldlu)
CUDASIM_LOAD(__ldcv)
CUDASIM_STORE(__stwb)
CUDASIM_STORE(__stcg)
CUDASIM_STORE(__stcs)
CUDASIM_STORE(__stwt)

#undef CUDASIM_LOAD
#undef CUDASIM_STORE
// NOLINTEND(bugprone-reserved-identifier)
