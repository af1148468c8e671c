// Conversions of one kind of 16-bit float, and ways to move it. See define.h.

#define CUDASIM_FROM(name, suffix, T, real, rounding)                                           \
    CUDASIM_ACCESS CUDASIM_ONE CUDASIM_NAMED(__##name##2, suffix)(T x) {                        \
        return CUDASIM_MAKE_ONE(CUDASIM_NARROW(real(x), cudasim::float16::Rounding::rounding)); \
    }
#define CUDASIM_FROM_IN_FOUR_WAYS(name, T, real) \
    CUDASIM_FROM(name, _rn, T, real, ToEven)     \
    CUDASIM_FROM(name, _rz, T, real, ToZero)     \
    CUDASIM_FROM(name, _ru, T, real, Up)         \
    CUDASIM_FROM(name, _rd, T, real, Down)
#define CUDASIM_TO(name, T, round)                                                     \
    CUDASIM_ACCESS T CUDASIM_NAMED(__, 2##name)(const CUDASIM_ONE& a) {                \
        return cudasim::math::to_integer<T>(round(CUDASIM_AS_FLOAT(CUDASIM_BITS(a)))); \
    }
#define CUDASIM_FROM_AND_TO(name, T)                                   \
    CUDASIM_FROM_IN_FOUR_WAYS(name, T, cudasim::float16::from_integer) \
    CUDASIM_TO(name##_rn, T, __builtin_rintf)                          \
    CUDASIM_TO(name##_rz, T, __builtin_truncf)                         \
    CUDASIM_TO(name##_ru, T, __builtin_ceilf)                          \
    CUDASIM_TO(name##_rd, T, __builtin_floorf)

CUDASIM_FROM(float, , float, double, ToEven)
CUDASIM_ACCESS CUDASIM_ONE CUDASIM_NAMED(__double2, )(double x) { return x; }
CUDASIM_FROM_IN_FOUR_WAYS(float, float, double)
CUDASIM_FROM_AND_TO(short, short)
CUDASIM_FROM_AND_TO(ushort, unsigned short)
CUDASIM_FROM_AND_TO(int, int)
CUDASIM_FROM_AND_TO(uint, unsigned)
CUDASIM_FROM_AND_TO(ll, long long)
CUDASIM_FROM_AND_TO(ull, unsigned long long)
CUDASIM_TO(char_rz, signed char, __builtin_truncf)
CUDASIM_TO(uchar_rz, unsigned char, __builtin_truncf)

#undef CUDASIM_FROM
#undef CUDASIM_FROM_IN_FOUR_WAYS
#undef CUDASIM_TO
#undef CUDASIM_FROM_AND_TO

CUDASIM_ACCESS float CUDASIM_NAMED(__, 2float)(const CUDASIM_ONE& a) {
    return CUDASIM_AS_FLOAT(CUDASIM_BITS(a));
}

// The same bits, as another type.
CUDASIM_ACCESS short CUDASIM_NAMED(__, _as_short)(const CUDASIM_ONE& a) {
    return short(CUDASIM_BITS(a));
}
CUDASIM_ACCESS unsigned short CUDASIM_NAMED(__, _as_ushort)(const CUDASIM_ONE& a) {
    return CUDASIM_BITS(a);
}
CUDASIM_ACCESS CUDASIM_ONE CUDASIM_NAMED(__short_as_, )(short bits) {
    return CUDASIM_MAKE_ONE(bits);
}
CUDASIM_ACCESS CUDASIM_ONE CUDASIM_NAMED(__ushort_as_, )(unsigned short bits) {
    return CUDASIM_MAKE_ONE(bits);
}

// Between pairs and floats.
CUDASIM_ACCESS CUDASIM_PAIR CUDASIM_NAMED(__floats2, 2_rn)(float low, float high) {
    return CUDASIM_MAKE_PAIR(CUDASIM_NARROW(low), CUDASIM_NARROW(high));
}
CUDASIM_ACCESS CUDASIM_PAIR CUDASIM_NAMED(__float2, 2_rn)(float both) {
    return CUDASIM_NAMED(__floats2, 2_rn)(both, both);
}
CUDASIM_ACCESS CUDASIM_PAIR CUDASIM_NAMED(__float22, 2_rn)(const float2& pair) {
    const float2 copy = pair;
    return CUDASIM_NAMED(__floats2, 2_rn)(copy.x, copy.y);
}
CUDASIM_ACCESS float2 CUDASIM_NAMED(__, 22float2)(const CUDASIM_PAIR& a) {
    const unsigned bits = CUDASIM_PAIR_BITS(a);
    return {CUDASIM_AS_FLOAT(bits), CUDASIM_AS_FLOAT(bits >> 16)};
}

// Into and out of pairs.
#define CUDASIM_JOIN(name)                                                         \
    CUDASIM_ACCESS CUDASIM_PAIR name(const CUDASIM_ONE& a, const CUDASIM_ONE& b) { \
        return CUDASIM_MAKE_PAIR(CUDASIM_BITS(a), CUDASIM_BITS(b));                \
    }
#define CUDASIM_TAKE(part, shift)                                                               \
    CUDASIM_ACCESS float __##part##2float(const CUDASIM_PAIR& a) {                              \
        return CUDASIM_AS_FLOAT(CUDASIM_PAIR_BITS(a) >> shift);                                 \
    }                                                                                           \
    CUDASIM_ACCESS CUDASIM_ONE CUDASIM_NAMED(__##part##2, )(const CUDASIM_PAIR& a) {            \
        return CUDASIM_MAKE_ONE(CUDASIM_PAIR_BITS(a) >> shift);                                 \
    }                                                                                           \
    CUDASIM_ACCESS CUDASIM_PAIR CUDASIM_NAMED(__##part##2, 2)(const CUDASIM_PAIR& a) {          \
        const unsigned bits = CUDASIM_PAIR_BITS(a) >> shift;                                    \
        return CUDASIM_MAKE_PAIR(bits, bits);                                                   \
    }                                                                                           \
    CUDASIM_ACCESS CUDASIM_PAIR CUDASIM_NAMED(__##part##s2, 2)(const CUDASIM_PAIR& a,           \
                                                               const CUDASIM_PAIR& b) {         \
        return CUDASIM_MAKE_PAIR(CUDASIM_PAIR_BITS(a) >> shift, CUDASIM_PAIR_BITS(b) >> shift); \
    }

CUDASIM_JOIN(CUDASIM_NAMED(make_, 2))
CUDASIM_JOIN(CUDASIM_NAMED(__halves2, 2))
CUDASIM_TAKE(low, 0)
CUDASIM_TAKE(high, 16)

#undef CUDASIM_JOIN
#undef CUDASIM_TAKE

CUDASIM_ACCESS CUDASIM_PAIR CUDASIM_DOUBLED(const CUDASIM_ONE& a) {
    const unsigned bits = CUDASIM_BITS(a);
    return CUDASIM_MAKE_PAIR(bits, bits);
}
CUDASIM_ACCESS CUDASIM_PAIR __lowhigh2highlow(const CUDASIM_PAIR& a) {
    const unsigned bits = CUDASIM_PAIR_BITS(a);
    return CUDASIM_MAKE_PAIR(bits >> 16, bits);
}

#ifndef CUDASIM_HOST_ONLY
#define CUDASIM_SHUFFLE(name, Argument)                                                       \
    CUDASIM_ACCESS CUDASIM_ONE name(unsigned mask, const CUDASIM_ONE& a, Argument argument,   \
                                    int width = 32) {                                         \
        return CUDASIM_MAKE_ONE(name(mask, unsigned{CUDASIM_BITS(a)}, argument, width));      \
    }                                                                                         \
    CUDASIM_ACCESS CUDASIM_PAIR name(unsigned mask, const CUDASIM_PAIR& a, Argument argument, \
                                     int width = 32) {                                        \
        return __builtin_bit_cast(CUDASIM_PAIR,                                               \
                                  name(mask, CUDASIM_PAIR_BITS(a), argument, width));         \
    }

CUDASIM_SHUFFLE(__shfl_sync, int)
CUDASIM_SHUFFLE(__shfl_up_sync, unsigned)
CUDASIM_SHUFFLE(__shfl_down_sync, unsigned)
CUDASIM_SHUFFLE(__shfl_xor_sync, int)

#undef CUDASIM_SHUFFLE
#endif
