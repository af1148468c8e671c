// Arithmetic, comparisons and math on one kind of 16-bit float. See define.h.
// Each row gives the function for one number, the function for a pair, and what they compute.

// Evaluates the expression for the numbers that are `shift` bits up in a_bits and its kin.
#define CUDASIM_LET(name, shift) const double name = CUDASIM_WIDEN(name##_bits >> shift);
#define CUDASIM_LET_1(shift) CUDASIM_LET(a, shift)
#define CUDASIM_LET_2(shift) CUDASIM_LET_1(shift) CUDASIM_LET(b, shift)
#define CUDASIM_LET_3(shift) CUDASIM_LET_2(shift) CUDASIM_LET(c, shift)
#define CUDASIM_VALUE(count, shift, expression) \
    __extension__({                             \
        using namespace cudasim::float16;       \
        CUDASIM_LET_##count(shift) expression;  \
    })

// The parameters of a function, and the start of its body, which reads each of them once.
#define CUDASIM_OPEN_1(T, bits) \
    (const T& first) {          \
        const unsigned a_bits = bits(first);
#define CUDASIM_OPEN_2(T, bits)         \
    (const T& first, const T& second) { \
        const unsigned a_bits = bits(first), b_bits = bits(second);
#define CUDASIM_OPEN_3(T, bits)                         \
    (const T& first, const T& second, const T& third) { \
        const unsigned a_bits = bits(first), b_bits = bits(second), c_bits = bits(third);
#define CUDASIM_OF_ONES(count, Result, name, result)                                          \
    CUDASIM_ACCESS Result name CUDASIM_OPEN_##count(CUDASIM_ONE, CUDASIM_BITS) return result; \
    }
#define CUDASIM_OF_PAIRS(count, Result, name, result)                                 \
    CUDASIM_ACCESS Result name CUDASIM_OPEN_##count(CUDASIM_PAIR,                     \
                                                    CUDASIM_PAIR_BITS) return result; \
    }

#define CUDASIM_ON_PAIRS(count, name, expression)                                           \
    CUDASIM_OF_PAIRS(count, CUDASIM_PAIR, name,                                             \
                     CUDASIM_MAKE_PAIR(CUDASIM_NARROW(CUDASIM_VALUE(count, 0, expression)), \
                                       CUDASIM_NARROW(CUDASIM_VALUE(count, 16, expression))))
#define CUDASIM_FUNCTION(count, name, pair_name, expression)                               \
    CUDASIM_OF_ONES(count, CUDASIM_ONE, name,                                              \
                    CUDASIM_MAKE_ONE(CUDASIM_NARROW(CUDASIM_VALUE(count, 0, expression)))) \
    CUDASIM_ON_PAIRS(count, pair_name, expression)

#define CUDASIM_ASSIGNMENT(T, sign) \
    CUDASIM_ACCESS T& operator sign##=(T& a, const T& b) { return a = a sign b; }
#define CUDASIM_OPERATOR(sign)                                  \
    CUDASIM_FUNCTION(2, operator sign, operator sign, a sign b) \
    CUDASIM_ASSIGNMENT(CUDASIM_ONE, sign) CUDASIM_ASSIGNMENT(CUDASIM_PAIR, sign)
#define CUDASIM_BASIC(name, sign)                                  \
    CUDASIM_OPERATOR(sign)                                         \
    CUDASIM_FUNCTION(2, __h##name, __h##name##2, a sign b)         \
    CUDASIM_FUNCTION(2, __h##name##_rn, __h##name##2_rn, a sign b) \
    CUDASIM_FUNCTION(2, __h##name##_sat, __h##name##2_sat, saturated(a sign b))
#define CUDASIM_MATH(name, expression) CUDASIM_FUNCTION(1, h##name, h2##name, expression)

CUDASIM_BASIC(add, +)
CUDASIM_BASIC(sub, -)
CUDASIM_BASIC(mul, *)
CUDASIM_OPERATOR(/)
CUDASIM_FUNCTION(2, __hdiv, __h2div, a / b)
CUDASIM_FUNCTION(3, __hfma, __hfma2, fused(a, b, c))
CUDASIM_FUNCTION(3, __hfma_sat, __hfma2_sat, saturated(fused(a, b, c)))
CUDASIM_FUNCTION(3, __hfma_relu, __hfma2_relu, rectified(fused(a, b, c)))
CUDASIM_FUNCTION(2, __hmin, __hmin2, smaller(a, b))
CUDASIM_FUNCTION(2, __hmax, __hmax2, larger(a, b))
CUDASIM_FUNCTION(2, __hmin_nan, __hmin2_nan, or_nan(smaller(a, b), a, b))
CUDASIM_FUNCTION(2, __hmax_nan, __hmax2_nan, or_nan(larger(a, b), a, b))
CUDASIM_FUNCTION(1, __habs, __habs2, __builtin_fabs(a))
CUDASIM_FUNCTION(1, __hneg, __hneg2, -a)
CUDASIM_FUNCTION(1, operator-, operator-, -a)
CUDASIM_FUNCTION(1, operator+, operator+, a)

CUDASIM_MATH(trunc, __builtin_trunc(a))
CUDASIM_MATH(ceil, __builtin_ceil(a))
CUDASIM_MATH(floor, __builtin_floor(a))
CUDASIM_MATH(rint, __builtin_rint(a))
CUDASIM_MATH(sqrt, __builtin_sqrt(a))
CUDASIM_MATH(rsqrt, 1 / __builtin_sqrt(a))
CUDASIM_MATH(rcp, 1 / a)
CUDASIM_MATH(log, __builtin_log(a))
CUDASIM_MATH(log2, __builtin_log2(a))
CUDASIM_MATH(log10, __builtin_log10(a))
CUDASIM_MATH(exp, __builtin_exp(a))
CUDASIM_MATH(exp2, __builtin_exp2(a))
CUDASIM_MATH(exp10, __builtin_pow(10, a))
CUDASIM_MATH(sin, __builtin_sin(a))
CUDASIM_MATH(cos, __builtin_cos(a))
CUDASIM_MATH(tanh, __builtin_tanh(a))
CUDASIM_MATH(tanh_approx, __builtin_tanh(a))

// A pair's comparison gives 1.0 or 0.0 for each number, a mask, or whether both pass.
#define CUDASIM_TEST(name, pair_name, test)                   \
    CUDASIM_OF_ONES(2, bool, name, CUDASIM_VALUE(2, 0, test)) \
    CUDASIM_OF_PAIRS(2, bool, pair_name, CUDASIM_VALUE(2, 0, test) & CUDASIM_VALUE(2, 16, test))
#define CUDASIM_COMPARISON(name, test)           \
    CUDASIM_TEST(__h##name, __hb##name##2, test) \
    CUDASIM_ON_PAIRS(2, __h##name##2, test)      \
    CUDASIM_OF_PAIRS(                            \
        2, unsigned, __h##name##2_mask,          \
        0xffffU * CUDASIM_VALUE(2, 0, test) | 0xffff0000 * CUDASIM_VALUE(2, 16, test))
#define CUDASIM_COMPARISONS(name, sign)                                       \
    CUDASIM_TEST(operator sign, operator sign, a sign b)                      \
    CUDASIM_COMPARISON(name, bool((a sign b) & !__builtin_isunordered(a, b))) \
    CUDASIM_COMPARISON(name##u, bool((a sign b) | __builtin_isunordered(a, b)))

CUDASIM_COMPARISONS(eq, ==)
CUDASIM_COMPARISONS(ne, !=)
CUDASIM_COMPARISONS(lt, <)
CUDASIM_COMPARISONS(le, <=)
CUDASIM_COMPARISONS(gt, >)
CUDASIM_COMPARISONS(ge, >=)
CUDASIM_OF_ONES(1, bool, __hisnan, CUDASIM_VALUE(1, 0, a != a))
CUDASIM_ON_PAIRS(1, __hisnan2, a != a)
CUDASIM_OF_ONES(1, int, __hisinf,
                CUDASIM_VALUE(1, 0, (a == __builtin_inf()) - (a == -__builtin_inf())))

#define CUDASIM_STEP(T, sign, one)                                         \
    CUDASIM_ACCESS T& operator sign##sign(T& a) { return a sign## = one; } \
    CUDASIM_ACCESS T operator sign##sign(T& a, int) {                      \
        const T old = a;                                                   \
        a = old sign one;                                                  \
        return old;                                                        \
    }
CUDASIM_STEP(CUDASIM_ONE, +, CUDASIM_ONE(1))
CUDASIM_STEP(CUDASIM_ONE, -, CUDASIM_ONE(1))
CUDASIM_STEP(CUDASIM_PAIR, +, CUDASIM_PAIR(1, 1))
CUDASIM_STEP(CUDASIM_PAIR, -, CUDASIM_PAIR(1, 1))

/// Each pair is a complex number.
CUDASIM_ACCESS CUDASIM_PAIR __hcmadd(const CUDASIM_PAIR& first, const CUDASIM_PAIR& second,
                                     const CUDASIM_PAIR& third) {
    const CUDASIM_PAIR a = first, b = second, c = third;
    return {__hfma(-a.y, b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#ifndef CUDASIM_HOST_ONLY
CUDASIM_ACCESS CUDASIM_ONE atomicAdd(CUDASIM_ONE* address, const CUDASIM_ONE& a) {
    return CUDASIM_MAKE_ONE(
        cudasim::float16::atomic_add(CUDASIM_FORMAT, address, CUDASIM_BITS(a), 1));
}
CUDASIM_ACCESS CUDASIM_PAIR atomicAdd(CUDASIM_PAIR* address, const CUDASIM_PAIR& a) {
    return __builtin_bit_cast(CUDASIM_PAIR, cudasim::float16::atomic_add(CUDASIM_FORMAT, address,
                                                                         CUDASIM_PAIR_BITS(a), 2));
}
#endif

#undef CUDASIM_LET
#undef CUDASIM_LET_1
#undef CUDASIM_LET_2
#undef CUDASIM_LET_3
#undef CUDASIM_VALUE
#undef CUDASIM_OPEN_1
#undef CUDASIM_OPEN_2
#undef CUDASIM_OPEN_3
#undef CUDASIM_OF_ONES
#undef CUDASIM_OF_PAIRS
#undef CUDASIM_ON_PAIRS
#undef CUDASIM_FUNCTION
#undef CUDASIM_ASSIGNMENT
#undef CUDASIM_OPERATOR
#undef CUDASIM_BASIC
#undef CUDASIM_MATH
#undef CUDASIM_TEST
#undef CUDASIM_COMPARISON
#undef CUDASIM_COMPARISONS
#undef CUDASIM_STEP
