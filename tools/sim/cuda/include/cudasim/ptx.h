// What the rewriter turns inline PTX into, and the functions on address spaces.
#ifndef CUDASIM_PTX_H
#define CUDASIM_PTX_H

#include <stddef.h>

#include <initializer_list>
#include <type_traits>

#include "builtin.h"

namespace cudasim::ptx {

struct Operand {
    unsigned long long bits;  ///< An input's value, or an output's address.
    unsigned size;            ///< Of an output. It is 0 for an input.
    bool is_read;
};

void run(const char* text, std::initializer_list<Operand> operands);

template <char constraint, class T>
struct Constrained {
    static constexpr bool is_real = constraint == 'f' || constraint == 'd';
    static constexpr size_t size = constraint == 'n'                        ? sizeof(T)
                                   : constraint == 'h'                      ? 2
                                   : constraint == 'r' || constraint == 'f' ? 4
                                                                            : 8;
    static_assert(std::is_scalar<T>::value && std::is_floating_point<T>::value == is_real &&
                      sizeof(T) == size,
                  "the type of an asm operand does not match its constraint: h, r and l take "
                  "integers of 2, 4 and 8 bytes, f takes a float, and d a double");
};

template <char constraint, class T>
CUDASIM_PURE Operand input(T value) {
    using Bits = std::conditional_t<Constrained<constraint, T>::size == 4, unsigned, size_t>;
    if constexpr (std::is_floating_point<T>::value) {
        return {__builtin_bit_cast(Bits, value), 0, true};
    } else {
        return {(unsigned long long)value, 0, true};
    }
}

template <char use, char constraint, class T>
CUDASIM_PURE Operand output(T& variable) {
    static_assert(!std::is_const<T>::value, "the output of an asm statement is const");
    return {(unsigned long long)&variable, Constrained<constraint, T>::size, use == '+'};
}

enum class Space { Generic, Global, Shared, Constant, Local };
Space space_of(const volatile void* pointer);
/// An address in shared memory has 32 bits.
size_t to_shared(const volatile void* pointer);
void* from_shared(size_t address);

}  // namespace cudasim::ptx

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
#define CUDASIM_SPACE(Name, name, to, from)                                                   \
    CUDASIM_PURE unsigned __is##Name(const void* pointer) {                                   \
        return cudasim::ptx::space_of(pointer) == cudasim::ptx::Space::Name;                  \
    }                                                                                         \
    CUDASIM_PURE size_t __cvta_generic_to_##name(const void* pointer) { return to(pointer); } \
    CUDASIM_PURE void* __cvta_##name##_to_generic(size_t address) { return from(address); }

CUDASIM_SPACE(Global, global, (size_t), (void*))
CUDASIM_SPACE(Shared, shared, cudasim::ptx::to_shared, cudasim::ptx::from_shared)
CUDASIM_SPACE(Constant, constant, (size_t), (void*))
CUDASIM_SPACE(Local, local, (size_t), (void*))

#undef CUDASIM_SPACE
// NOLINTEND(bugprone-reserved-identifier)

#endif
