// Intrinsics that treat a 32-bit word as four bytes or two halves.
#pragma once

#include "../builtin.h"
#include "../vector_types.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
namespace cudasim::math {

template <class Part>
CUDASIM_PURE int part(unsigned word, unsigned index) {
    return Part(word >> 8 * sizeof(Part) * index);
}

template <class Part>
CUDASIM_PURE int saturate(int value) {
    constexpr int range = 1 << 8 * sizeof(Part);
    constexpr int lowest = Part(-1) < 0 ? -range / 2 : 0;
    return value < lowest ? lowest : value >= lowest + range ? lowest + range - 1 : value;
}

/// Adds to `sum` the products of the parts of `a` with the bytes of `b` from `first` on.
template <class Part, class Byte>
CUDASIM_PURE unsigned dot(unsigned a, unsigned b, unsigned first, unsigned sum) {
    for (unsigned i = 0; i < 4 / sizeof(Part); ++i)
        sum += part<Part>(a, i) * part<Byte>(b, first + i);
    return sum;
}

}  // namespace cudasim::math

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define CUDASIM_DOT(name, Word, Vector, Bytes, Part, Byte, first)                   \
    CUDASIM_PURE Word name(Word a, Word b, Word sum) {                              \
        return Word(cudasim::math::dot<Part, Byte>(a, b, first, sum));              \
    }                                                                               \
    CUDASIM_PURE Word name(Vector a, Bytes b, Word sum) {                           \
        return name(__builtin_bit_cast(Word, a), __builtin_bit_cast(Word, b), sum); \
    }

// `result` is an expression of the parts `a` and `b`.
#define CUDASIM_EACH_PART(name, Type, result)                     \
    CUDASIM_PURE unsigned name(unsigned first, unsigned second) { \
        using Part = Type;                                        \
        constexpr unsigned bits = 8 * sizeof(Part);               \
        unsigned word = 0;                                        \
        for (unsigned i = 0; i < 32 / bits; ++i) {                \
            const int a = cudasim::math::part<Part>(first, i);    \
            const int b = cudasim::math::part<Part>(second, i);   \
            word |= unsigned(result) % (1u << bits) << bits * i;  \
        }                                                         \
        return word;                                              \
    }
#define CUDASIM_PACKED(name, sign, result)         \
    CUDASIM_EACH_PART(name##2, sign short, result) \
    CUDASIM_EACH_PART(name##4, sign char, result)
#define CUDASIM_PACKED_BOTH(name, result)   \
    CUDASIM_PACKED(name##s, signed, result) \
    CUDASIM_PACKED(name##u, unsigned, result)
// NOLINTEND(bugprone-macro-parentheses)

CUDASIM_DOT(__dp4a, int, char4, char4, signed char, signed char, 0)
CUDASIM_DOT(__dp4a, unsigned, uchar4, uchar4, unsigned char, unsigned char, 0)
CUDASIM_DOT(__dp2a_lo, int, short2, char4, short, signed char, 0)
CUDASIM_DOT(__dp2a_lo, unsigned, ushort2, uchar4, unsigned short, unsigned char, 0)
CUDASIM_DOT(__dp2a_hi, int, short2, char4, short, signed char, 2)
CUDASIM_DOT(__dp2a_hi, unsigned, ushort2, uchar4, unsigned short, unsigned char, 2)

CUDASIM_PACKED(__vadd, unsigned, a + b)
CUDASIM_PACKED(__vsub, unsigned, a - b)
CUDASIM_PACKED(__vaddss, signed, cudasim::math::saturate<Part>(a + b))
CUDASIM_PACKED(__vaddus, unsigned, cudasim::math::saturate<Part>(a + b))
CUDASIM_PACKED(__vsubss, signed, cudasim::math::saturate<Part>(a - b))
CUDASIM_PACKED(__vsubus, unsigned, cudasim::math::saturate<Part>(a - b))
CUDASIM_PACKED(__vavgu, unsigned, (a + b + 1) / 2)
CUDASIM_PACKED(__vhaddu, unsigned, (a + b) / 2)
CUDASIM_PACKED(__vcmpeq, unsigned, a == b ? -1 : 0)
CUDASIM_PACKED(__vcmpne, unsigned, a != b ? -1 : 0)
CUDASIM_PACKED_BOTH(__vcmplt, a < b ? -1 : 0)
CUDASIM_PACKED_BOTH(__vcmple, a <= b ? -1 : 0)
CUDASIM_PACKED_BOTH(__vcmpgt, a > b ? -1 : 0)
CUDASIM_PACKED_BOTH(__vcmpge, a >= b ? -1 : 0)
CUDASIM_PACKED_BOTH(__vmin, a < b ? a : b)
CUDASIM_PACKED_BOTH(__vmax, a > b ? a : b)
CUDASIM_PACKED_BOTH(__vabsdiff, a > b ? a - b : b - a)

CUDASIM_PURE unsigned __vsadu4(unsigned a, unsigned b) {
    return __dp4a(__vabsdiffu4(a, b), 0x01010101u, 0u);
}
CUDASIM_PURE unsigned __vsadu2(unsigned a, unsigned b) {
    return __dp2a_lo(__vabsdiffu2(a, b), 0x0101u, 0u);
}

#undef CUDASIM_DOT
#undef CUDASIM_EACH_PART
#undef CUDASIM_PACKED
#undef CUDASIM_PACKED_BOTH
// NOLINTEND(bugprone-reserved-identifier)
