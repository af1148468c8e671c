// min() and max() as CUDA declares them: plain overloads, which also take mixed arguments. Beside
// `using namespace std` they win over the templates of the same name.
#pragma once

#include "../builtin.h"

#define CUDASIM_MIN_MAX(smaller, larger, Result, A, B)                                   \
    CUDASIM_PURE Result smaller(A a, B b) {                                              \
        return static_cast<Result>(a) < static_cast<Result>(b) ? static_cast<Result>(a)  \
                                                               : static_cast<Result>(b); \
    }                                                                                    \
    CUDASIM_PURE Result larger(A a, B b) {                                               \
        return static_cast<Result>(a) > static_cast<Result>(b) ? static_cast<Result>(a)  \
                                                               : static_cast<Result>(b); \
    }

// A signed argument beside an unsigned one becomes unsigned, so min(-1, 1u) is 1.
#define CUDASIM_INTEGER_MIN_MAX(Signed, Unsigned)           \
    CUDASIM_MIN_MAX(min, max, Signed, Signed, Signed)       \
    CUDASIM_MIN_MAX(min, max, Unsigned, Unsigned, Unsigned) \
    CUDASIM_MIN_MAX(min, max, Unsigned, Signed, Unsigned)   \
    CUDASIM_MIN_MAX(min, max, Unsigned, Unsigned, Signed)

// These pass over a NaN, as fmin() and fmax() do.
#define CUDASIM_REAL_MIN_MAX(Result, A, B)                                                  \
    CUDASIM_PURE Result min(A a, B b) { return static_cast<Result>(__builtin_fmin(a, b)); } \
    CUDASIM_PURE Result max(A a, B b) { return static_cast<Result>(__builtin_fmax(a, b)); }

CUDASIM_INTEGER_MIN_MAX(int, unsigned)
CUDASIM_INTEGER_MIN_MAX(long, unsigned long)
CUDASIM_INTEGER_MIN_MAX(long long, unsigned long long)
CUDASIM_MIN_MAX(umin, umax, unsigned, unsigned, unsigned)
CUDASIM_MIN_MAX(llmin, llmax, long long, long long, long long)
CUDASIM_MIN_MAX(ullmin, ullmax, unsigned long long, unsigned long long, unsigned long long)
CUDASIM_REAL_MIN_MAX(float, float, float)
CUDASIM_REAL_MIN_MAX(double, double, double)
CUDASIM_REAL_MIN_MAX(double, float, double)
CUDASIM_REAL_MIN_MAX(double, double, float)

#undef CUDASIM_MIN_MAX
#undef CUDASIM_INTEGER_MIN_MAX
#undef CUDASIM_REAL_MIN_MAX
