// What half and bfloat16 have in common. An operation widens its operands to double, works there,
// and rounds the result once.
#ifndef CUDASIM_FLOAT16_NUMBERS_H
#define CUDASIM_FLOAT16_NUMBERS_H

#include "../builtin.h"

namespace cudasim::float16 {

enum class Format { Half, BFloat };
enum class Rounding { ToEven, ToZero, Up, Down };

/// Only the low 16 bits count.
double widen(Format format, unsigned bits);
unsigned short narrow(Format format, double value, Rounding rounding = Rounding::ToEven);
/// Unlike any other operation, the conversion of a double keeps the sign and digits of a NaN.
unsigned short from_double(Format format, double value);
/// Adds to `count` numbers, one or two, and returns their old bits.
unsigned atomic_add(Format format, void* address, unsigned value, unsigned count);

/// For a result that was rounded with this error, the neighbour of the exact result whose last bit
/// is 1. Rounding that once more gives what rounding the exact result would give.
CUDASIM_PURE double rounded_to_odd(double rounded, double error) {
    const auto bits = __builtin_bit_cast(unsigned long long, rounded);
    if (bits % 2 == 1 || !(error < 0 || error > 0)) return rounded;
    return __builtin_bit_cast(double, (error < 0) == (rounded < 0) ? bits + 1 : bits - 1);
}

/// For a whole number of up to 64 bits.
CUDASIM_PURE double from_integer(long double whole) {
    return rounded_to_odd(double(whole), double(whole - double(whole)));
}

/// a * b + c. The product of two 16-bit floats is exact.
CUDASIM_PURE double fused(double a, double b, double c) {
    const double product = a * b;
    const double sum = product + c;
    const double part_of_c = sum - product;
    return rounded_to_odd(sum, (product - (sum - part_of_c)) + (c - part_of_c));
}

CUDASIM_PURE double saturated(double x) { return x > 1 ? 1 : x > 0 ? x : 0; }
CUDASIM_PURE double rectified(double x) { return x <= 0 ? 0 : x; }

/// A NaN is ignored, and -0 is less than +0.
CUDASIM_PURE double smaller(double a, double b) {
    return b != b || a < b || (a == b && __builtin_signbit(a)) ? a : b;
}
CUDASIM_PURE double larger(double a, double b) { return -smaller(-a, -b); }
CUDASIM_PURE double or_nan(double result, double a, double b) {
    return a != a ? a : b != b ? b : result;
}

}  // namespace cudasim::float16

#endif
