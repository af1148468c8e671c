// Defines one kind of 16-bit float. cuda_fp16.h and cuda_bf16.h each include this file, after they
// have given these macros their own values:
//
//     CUDASIM_FORMAT                   its float16::Format
//     CUDASIM_ONE, CUDASIM_PAIR        its types, such as __half and __half2
//     CUDASIM_RAW, CUDASIM_RAW_PAIR    the types that hold their bits
//     CUDASIM_OTHER                    the other kind's type
//     CUDASIM_DOUBLED                  the function that makes a pair of one number
//     CUDASIM_NAMED(before, after)     a function's name, with the kind's name in the middle
//
// The functions are inlined and take references, since g++ does not instrument the read of a struct
// that is passed by value. They have no branch, which would be counted as the kernel's own.

#define CUDASIM_BITS(one) (*(unsigned short*)&(one))
#define CUDASIM_PAIR_BITS(pair) (*(unsigned*)&(pair))
#define CUDASIM_WIDEN(bits) cudasim::float16::widen(CUDASIM_FORMAT, bits)
#define CUDASIM_AS_FLOAT(bits) float(CUDASIM_WIDEN(bits))
#define CUDASIM_NARROW(...) cudasim::float16::narrow(CUDASIM_FORMAT, __VA_ARGS__)
#define CUDASIM_MAKE_ONE(bits) __builtin_bit_cast(CUDASIM_ONE, (unsigned short)(bits))
#define CUDASIM_MAKE_PAIR(low, high) \
    __builtin_bit_cast(CUDASIM_PAIR, (unsigned(low) & 0xffff) | unsigned(high) << 16)

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): CUDA's names; types.
#include "types.h"
// The rest needs the types.
#include "arithmetic.h"
#include "conversions.h"
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

#undef CUDASIM_BITS
#undef CUDASIM_PAIR_BITS
#undef CUDASIM_WIDEN
#undef CUDASIM_AS_FLOAT
#undef CUDASIM_NARROW
#undef CUDASIM_MAKE_ONE
#undef CUDASIM_MAKE_PAIR
#undef CUDASIM_FORMAT
#undef CUDASIM_ONE
#undef CUDASIM_PAIR
#undef CUDASIM_RAW
#undef CUDASIM_RAW_PAIR
#undef CUDASIM_OTHER
#undef CUDASIM_DOUBLED
#undef CUDASIM_NAMED
