// Integer intrinsics, and the bits of one type read as another.
#pragma once

#include "../builtin.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
CUDASIM_PURE int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
CUDASIM_PURE unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
CUDASIM_PURE float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
CUDASIM_PURE float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
CUDASIM_PURE long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
CUDASIM_PURE double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
CUDASIM_PURE int __double2hiint(double x) { return int(__double_as_longlong(x) >> 32); }
CUDASIM_PURE int __double2loint(double x) { return int(__double_as_longlong(x)); }

namespace cudasim::math {
CUDASIM_PURE unsigned long long join(unsigned high, unsigned low) {
    return static_cast<unsigned long long>(high) << 32 | low;
}
CUDASIM_PURE long long low_24_bits(int x) { return int(unsigned(x) << 8) >> 8; }
}  // namespace cudasim::math

CUDASIM_PURE double __hiloint2double(int high, int low) {
    return __builtin_bit_cast(double, cudasim::math::join(high, low));
}

CUDASIM_PURE int __popc(unsigned x) { return __builtin_popcount(x); }
CUDASIM_PURE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
CUDASIM_PURE int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
CUDASIM_PURE int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
CUDASIM_PURE int __ffs(int x) { return __builtin_ffs(x); }
CUDASIM_PURE int __ffsll(long long x) { return __builtin_ffsll(x); }

/// The position of the offset-th set bit, counted up or down from `base`; all ones if there is none.
CUDASIM_PURE unsigned __fns(unsigned mask, unsigned base, int offset) {
    if (offset == 0) return base < 32 && (mask >> base & 1) ? base : ~0u;
    const int step = offset > 0 ? 1 : -1;
    for (unsigned bit = base; bit < 32; bit += step) {
        if (mask >> bit & 1) offset -= step;
        if (offset == 0) return bit;
    }
    return ~0u;
}

CUDASIM_PURE unsigned __brev(unsigned x) {
    x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
    x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
    x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
    return __builtin_bswap32(x);
}
CUDASIM_PURE unsigned long long __brevll(unsigned long long x) {
    return cudasim::math::join(__brev(unsigned(x)), __brev(unsigned(x >> 32)));
}

/// Each of the selector's four low hexadecimal digits picks one of the eight bytes.
CUDASIM_PURE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    const unsigned long long bytes = cudasim::math::join(high, low);
    unsigned result = 0;
    for (int i = 0; i < 4; ++i) {
        result |= unsigned(bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    }
    return result;
}

// The `c` forms clamp the shift to 32, and the others wrap it.
CUDASIM_PURE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
    return unsigned(cudasim::math::join(high, low) << (shift < 32 ? shift : 32) >> 32);
}
CUDASIM_PURE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
    return unsigned(cudasim::math::join(high, low) >> (shift < 32 ? shift : 32));
}
CUDASIM_PURE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
    return __funnelshift_lc(low, high, shift % 32);
}
CUDASIM_PURE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
    return __funnelshift_rc(low, high, shift % 32);
}

CUDASIM_PURE int __mul24(int a, int b) {
    return int(cudasim::math::low_24_bits(a) * cudasim::math::low_24_bits(b));
}
CUDASIM_PURE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
CUDASIM_PURE int __mulhi(int a, int b) { return int(1ll * a * b >> 32); }
CUDASIM_PURE unsigned __umulhi(unsigned a, unsigned b) { return unsigned(1ull * a * b >> 32); }
CUDASIM_PURE long long __mul64hi(long long a, long long b) {
    return static_cast<long long>(__int128_t(a) * b >> 64);
}
CUDASIM_PURE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    return static_cast<unsigned long long>(__uint128_t(a) * b >> 64);
}

// Averages that cannot overflow. The `r` forms round up.
CUDASIM_PURE int __hadd(int a, int b) { return int((0ll + a + b) >> 1); }
CUDASIM_PURE int __rhadd(int a, int b) { return int((1ll + a + b) >> 1); }
CUDASIM_PURE unsigned __uhadd(unsigned a, unsigned b) { return unsigned((0ull + a + b) >> 1); }
CUDASIM_PURE unsigned __urhadd(unsigned a, unsigned b) { return unsigned((1ull + a + b) >> 1); }

CUDASIM_PURE unsigned __sad(int a, int b, unsigned sum) {
    return sum + (a > b ? unsigned(a) - unsigned(b) : unsigned(b) - unsigned(a));
}
CUDASIM_PURE unsigned __usad(unsigned a, unsigned b, unsigned sum) {
    return sum + (a > b ? a - b : b - a);
}
// NOLINTEND(bugprone-reserved-identifier)
