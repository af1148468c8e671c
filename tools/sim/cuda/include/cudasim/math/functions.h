// The real functions that CUDA adds to <math.h>. They keep within the error that CUDA allows, but
// their last bits may differ from a GPU's.
#pragma once

#include <math.h>
#include <stdlib.h>

#include "../builtin.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.

// glibc declares these names too (the first few from 2.41 on), so they have its linkage.
extern "C" {

CUDASIM_PURE double rsqrt(double x) noexcept { return 1 / sqrt(x); }

// Reducing the argument before it meets pi keeps whole and half turns exact.
CUDASIM_PURE double sinpi(double x) noexcept {
    const double turn = remainder(x, 2.0);
    return sin(M_PI * (fabs(turn) > 0.5 ? copysign(1 - fabs(turn), turn) : turn));
}
CUDASIM_PURE double cospi(double x) noexcept { return sin(M_PI * (0.5 - fabs(remainder(x, 2.0)))); }

CUDASIM_PURE float rsqrtf(float x) noexcept { return float(rsqrt(double(x))); }
CUDASIM_PURE float sinpif(float x) noexcept { return float(sinpi(double(x))); }
CUDASIM_PURE float cospif(float x) noexcept { return float(cospi(double(x))); }

CUDASIM_PURE float __sinf(float x) noexcept { return sinf(x); }
CUDASIM_PURE float __cosf(float x) noexcept { return cosf(x); }
CUDASIM_PURE float __tanf(float x) noexcept { return tanf(x); }
CUDASIM_PURE float __tanhf(float x) noexcept { return tanhf(x); }
CUDASIM_PURE float __expf(float x) noexcept { return expf(x); }
CUDASIM_PURE float __exp10f(float x) noexcept { return powf(10, x); }
CUDASIM_PURE float __logf(float x) noexcept { return logf(x); }
CUDASIM_PURE float __log2f(float x) noexcept { return log2f(x); }
CUDASIM_PURE float __log10f(float x) noexcept { return log10f(x); }
// Through a logarithm, as on a GPU, so a negative base gives NaN.
CUDASIM_PURE float __powf(float x, float y) noexcept { return float(exp2(y * log2(double(x)))); }
CUDASIM_ACCESS void __sincosf(float x, float* sine, float* cosine) noexcept {
    *sine = sinf(x);
    *cosine = cosf(x);
}

}  // extern "C"

CUDASIM_PURE float __saturatef(float x) { return x > 0 ? fminf(x, 1) : 0; }
CUDASIM_PURE float fdividef(float x, float y) { return x / y; }
// The reciprocal of a divisor above 2^126 is flushed to zero.
CUDASIM_PURE float __fdividef(float x, float y) {
    return fabsf(y) > 0x1p126f ? x * copysignf(0, y) : x / y;
}

CUDASIM_PURE double rcbrt(double x) { return 1 / cbrt(x); }
CUDASIM_PURE double rhypot(double x, double y) { return 1 / hypot(x, y); }
CUDASIM_PURE double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }
CUDASIM_PURE double rnorm3d(double x, double y, double z) { return 1 / norm3d(x, y, z); }
CUDASIM_PURE double norm4d(double x, double y, double z, double w) {
    return hypot(norm3d(x, y, z), w);
}
CUDASIM_PURE double rnorm4d(double x, double y, double z, double w) {
    return 1 / norm4d(x, y, z, w);
}
CUDASIM_PURE float rhypotf(float x, float y) { return float(rhypot(x, y)); }
CUDASIM_PURE float norm3df(float x, float y, float z) { return float(norm3d(x, y, z)); }
CUDASIM_PURE float rnorm3df(float x, float y, float z) { return float(rnorm3d(x, y, z)); }
CUDASIM_PURE float norm4df(float x, float y, float z, float w) { return float(norm4d(x, y, z, w)); }
CUDASIM_PURE float rnorm4df(float x, float y, float z, float w) {
    return float(rnorm4d(x, y, z, w));
}

CUDASIM_ACCESS double norm(int count, const double* values) {
    double length = 0;
    for (int i = 0; i < count; ++i) length = hypot(length, values[i]);
    return length;
}
CUDASIM_ACCESS float normf(int count, const float* values) {
    double length = 0;
    for (int i = 0; i < count; ++i) length = hypot(length, double(values[i]));
    return float(length);
}
CUDASIM_ACCESS double rnorm(int count, const double* values) { return 1 / norm(count, values); }
CUDASIM_ACCESS float rnormf(int count, const float* values) { return 1 / normf(count, values); }

CUDASIM_ACCESS void sincospi(double x, double* sine, double* cosine) {
    *sine = sinpi(x);
    *cosine = cospi(x);
}
CUDASIM_ACCESS void sincospif(float x, float* sine, float* cosine) {
    *sine = sinpif(x);
    *cosine = cospif(x);
}

namespace cudasim::math {

/// Newton's method on log(erfc), which is concave, so it converges from any start. 0 < y <= 1.
CUDASIM_PURE double inverse_erfc(double y) {
    long double x = sqrt(-log(y));
    for (int step = 0; step < 10; ++step) {
        const long double tail = erfcl(x);
        x += logl(tail / y) * tail * expl(x * x) / M_2_SQRTPI;
    }
    return double(x);
}

/// The power series of the modified Bessel function of order 0 or 1.
CUDASIM_PURE double bessel_i(int order, double x) {
    long double term = order == 0 ? 1 : x / 2;
    long double sum = 0;
    for (int k = 1; k < 2000 && sum + term != sum; ++k) {
        sum += term;
        term *= 0.25L * x * x / (k * (k + order));
    }
    return double(sum);
}

}  // namespace cudasim::math

CUDASIM_PURE double erfcinv(double y) {
    if (y == 0 || y == 2) return copysign(HUGE_VAL, 1 - y);
    if (y == 1) return 0;
    return y < 1 ? cudasim::math::inverse_erfc(y) : -cudasim::math::inverse_erfc(2 - y);
}
CUDASIM_PURE double erfinv(double y) {
    const double x = copysign(erfcinv(1 - fabs(y)), y);
    // Near zero, 1 - y has lost digits, and one more step of Newton's method brings them back.
    return fabs(y) < 0.5 ? x - (erf(x) - y) * exp(x * x) / M_2_SQRTPI : x;
}
CUDASIM_PURE double erfcx(double x) {
    if (!(x > 100)) return double(expl(1.0L * x * x) * erfcl(x));
    const double t = 0.5 / (x * x);  // The asymptotic series, where the product would overflow.
    return M_2_SQRTPI / 2 / x * (1 - t * (1 - 3 * t * (1 - 5 * t)));
}
CUDASIM_PURE double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }
CUDASIM_PURE double normcdfinv(double p) { return 0 - M_SQRT2 * erfcinv(2 * p); }
CUDASIM_PURE double cyl_bessel_i0(double x) { return cudasim::math::bessel_i(0, x); }
CUDASIM_PURE double cyl_bessel_i1(double x) { return cudasim::math::bessel_i(1, x); }

// The float form, under both its own name and the double form's.
#define CUDASIM_FLOAT_FORM(name)                                           \
    CUDASIM_PURE float name##f(float x) { return float(name(double(x))); } \
    CUDASIM_FLOAT_OVERLOAD(name)
// As a template it takes only floats, and leaves integers to the double form.
#define CUDASIM_FLOAT_OVERLOAD(name)                                 \
    template <class T, typename cudasim::math::IfFloat<T>::Type = 0> \
    CUDASIM_PURE float name(T x) {                                   \
        return name##f(x);                                           \
    }

namespace cudasim::math {
template <class T>
struct IfFloat {};
template <>
struct IfFloat<float> {
    using Type = int;
};
}  // namespace cudasim::math

CUDASIM_FLOAT_FORM(rcbrt)
CUDASIM_FLOAT_FORM(erfinv)
CUDASIM_FLOAT_FORM(erfcinv)
CUDASIM_FLOAT_FORM(erfcx)
CUDASIM_FLOAT_FORM(normcdf)
CUDASIM_FLOAT_FORM(normcdfinv)
CUDASIM_FLOAT_FORM(cyl_bessel_i0)
CUDASIM_FLOAT_FORM(cyl_bessel_i1)
CUDASIM_FLOAT_OVERLOAD(rsqrt)
CUDASIM_FLOAT_OVERLOAD(sinpi)
CUDASIM_FLOAT_OVERLOAD(cospi)
CUDASIM_FLOAT_OVERLOAD(exp10)
CUDASIM_ACCESS void sincos(float x, float* sine, float* cosine) { __sincosf(x, sine, cosine); }
CUDASIM_ACCESS void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }

#undef CUDASIM_FLOAT_FORM
#undef CUDASIM_FLOAT_OVERLOAD
// NOLINTEND(bugprone-reserved-identifier)
