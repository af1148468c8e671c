// Arithmetic and conversions that name their rounding: _rn to the nearest, _rz toward zero, _ru up
// and _rd down.
#pragma once

#include <fenv.h>
#include <math.h>

#include "../builtin.h"

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): CUDA's names; types.
namespace cudasim::math {

/// Hides a value from the compiler, which would otherwise move arithmetic across fesetround().
template <class T>
CUDASIM_PURE T opaque(T value) {
    const volatile T copy = value;
    return copy;
}

/// Converts a whole number as a GPU does, to the nearest value that the type holds.
template <class Integer, class Real>
CUDASIM_PURE Integer to_integer(Real whole) {
    constexpr Integer top_bit = Integer(1ull << (8 * sizeof(Integer) - 1));
    constexpr Integer lowest = Integer(-1) > 0 ? 0 : top_bit;
    constexpr Integer highest = ~lowest;
    if (__builtin_isnan(whole)) return sizeof(Real) == 4 && sizeof(Integer) <= 4 ? 0 : top_bit;
    if (whole <= Real(lowest)) return lowest;
    return whole >= Real(highest) ? highest : Integer(whole);
}

}  // namespace cudasim::math

#define CUDASIM_ROUNDED_AS(mode, Result, name, parameters, expression) \
    CUDASIM_PURE Result name parameters {                              \
        using cudasim::math::opaque;                                   \
        const int before = fegetround();                               \
        fesetround(mode);                                              \
        const Result result = opaque(Result(expression));              \
        fesetround(before);                                            \
        return result;                                                 \
    }
#define CUDASIM_ROUNDED(Result, name, parameters, expression)                    \
    CUDASIM_ROUNDED_AS(FE_TONEAREST, Result, name##_rn, parameters, expression)  \
    CUDASIM_ROUNDED_AS(FE_TOWARDZERO, Result, name##_rz, parameters, expression) \
    CUDASIM_ROUNDED_AS(FE_UPWARD, Result, name##_ru, parameters, expression)     \
    CUDASIM_ROUNDED_AS(FE_DOWNWARD, Result, name##_rd, parameters, expression)

#define CUDASIM_TO_INTEGER_AS(rounding, Integer, name, Real)          \
    CUDASIM_PURE Integer name(Real x) {                               \
        return cudasim::math::to_integer<Integer>(Real(rounding(x))); \
    }
#define CUDASIM_TO_INTEGER(Integer, name, Real)                      \
    CUDASIM_TO_INTEGER_AS(__builtin_rint, Integer, name##_rn, Real)  \
    CUDASIM_TO_INTEGER_AS(__builtin_trunc, Integer, name##_rz, Real) \
    CUDASIM_TO_INTEGER_AS(__builtin_ceil, Integer, name##_ru, Real)  \
    CUDASIM_TO_INTEGER_AS(__builtin_floor, Integer, name##_rd, Real)

CUDASIM_ROUNDED(float, __fadd, (float a, float b), opaque(a) + b)
CUDASIM_ROUNDED(float, __fsub, (float a, float b), opaque(a) - b)
CUDASIM_ROUNDED(float, __fmul, (float a, float b), b* opaque(a))
CUDASIM_ROUNDED(float, __fdiv, (float a, float b), opaque(a) / b)
CUDASIM_ROUNDED(float, __frcp, (float a), 1 / opaque(a))
CUDASIM_ROUNDED(float, __fsqrt, (float a), sqrtf(opaque(a)))
CUDASIM_ROUNDED(float, __fmaf, (float a, float b, float c), fmaf(opaque(a), b, c))
CUDASIM_ROUNDED(float, __fmaf_ieee, (float a, float b, float c), fmaf(opaque(a), b, c))
CUDASIM_ROUNDED(double, __dadd, (double a, double b), opaque(a) + b)
CUDASIM_ROUNDED(double, __dsub, (double a, double b), opaque(a) - b)
CUDASIM_ROUNDED(double, __dmul, (double a, double b), b* opaque(a))
CUDASIM_ROUNDED(double, __ddiv, (double a, double b), opaque(a) / b)
CUDASIM_ROUNDED(double, __drcp, (double a), 1 / opaque(a))
CUDASIM_ROUNDED(double, __dsqrt, (double a), sqrt(opaque(a)))
CUDASIM_ROUNDED(double, __fma, (double a, double b, double c), fma(opaque(a), b, c))

CUDASIM_ROUNDED(float, __double2float, (double a), opaque(a))
CUDASIM_ROUNDED(float, __int2float, (int a), opaque(a))
CUDASIM_ROUNDED(float, __uint2float, (unsigned a), opaque(a))
CUDASIM_ROUNDED(float, __ll2float, (long long a), opaque(a))
CUDASIM_ROUNDED(float, __ull2float, (unsigned long long a), opaque(a))
CUDASIM_ROUNDED(double, __ll2double, (long long a), opaque(a))
CUDASIM_ROUNDED(double, __ull2double, (unsigned long long a), opaque(a))
CUDASIM_PURE double __int2double_rn(int a) { return a; }
CUDASIM_PURE double __uint2double_rn(unsigned a) { return a; }
CUDASIM_PURE float __frsqrt_rn(float a) { return float(1 / sqrt(double(a))); }

CUDASIM_TO_INTEGER(int, __float2int, float)
CUDASIM_TO_INTEGER(unsigned, __float2uint, float)
CUDASIM_TO_INTEGER(long long, __float2ll, float)
CUDASIM_TO_INTEGER(unsigned long long, __float2ull, float)
CUDASIM_TO_INTEGER(int, __double2int, double)
CUDASIM_TO_INTEGER(unsigned, __double2uint, double)
CUDASIM_TO_INTEGER(long long, __double2ll, double)
CUDASIM_TO_INTEGER(unsigned long long, __double2ull, double)

#undef CUDASIM_ROUNDED_AS
#undef CUDASIM_ROUNDED
#undef CUDASIM_TO_INTEGER_AS
#undef CUDASIM_TO_INTEGER
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
