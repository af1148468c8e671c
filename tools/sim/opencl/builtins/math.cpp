// The math, common and comparison functions. They work in double and round once, so floats come out
// at least as accurate as OpenCL asks. The native_ and half_ forms are as accurate as the others.
#include <cfloat>
#include <cmath>
#include <numbers>

#include "sim/opencl/builtins/builtin.hpp"
#include "sim/opencl/compiler/ir.hpp"

namespace clsim {
namespace {

using std::numbers::pi;

/// One component of each argument.
struct Reals {
    double a, b, c;
    bool is_single;
};
using Of = const Reals&;

// The argument is reduced before it is multiplied by pi, since only that is exact.
double sin_pi(double x) {
    const double near = std::remainder(x, 2);
    const double folded = std::abs(near) > 0.5 ? std::copysign(1, near) - near : near;
    return folded == 0 ? std::copysign(0, x) : std::sin(pi * folded);
}

double cos_pi(double x) {
    const double near = std::abs(std::remainder(x, 2));
    return near < 0.25 ? std::cos(pi * near) : std::sin(pi * (0.5 - near));
}

double power_of_positive(Of x) {
    const bool has_no_limit =
        (x.b == 0 && (x.a == 0 || std::isinf(x.a))) || (x.a == 1 && std::isinf(x.b));
    return x.a < 0 || has_no_limit || std::isnan(x.a) || std::isnan(x.b)
               ? NAN
               : std::pow(std::abs(x.a), x.b);
}

double nth_root(Of x) {
    const bool is_odd = std::fmod(x.b, 2) != 0;
    if (x.b == 0 || (x.a < 0 && !is_odd)) return NAN;
    const auto size =
        static_cast<double>(std::pow(static_cast<long double>(std::abs(x.a)), 1.0L / x.b));
    return is_odd ? std::copysign(size, x.a) : size;
}

double larger_in_size(double a, double b, double tie) {
    return std::abs(a) > std::abs(b) ? a : std::abs(b) > std::abs(a) ? b : tie;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define CLSIM_UNARY(name)                       \
    {                                           \
#name, [](Of x) { return ::name(x.a); } \
    }
#define CLSIM_BINARY(name)                           \
    {                                                \
#name, [](Of x) { return ::name(x.a, x.b); } \
    }
// NOLINTEND(bugprone-macro-parentheses)

constexpr Named<double (*)(Of)> kRealFunctions[] = {
    // clang-format off
    CLSIM_UNARY(acos), CLSIM_UNARY(acosh), CLSIM_UNARY(asin), CLSIM_UNARY(asinh), CLSIM_UNARY(atan),
    CLSIM_UNARY(atanh), CLSIM_UNARY(cbrt), CLSIM_UNARY(ceil), CLSIM_UNARY(cos), CLSIM_UNARY(cosh),
    CLSIM_UNARY(erf), CLSIM_UNARY(erfc), CLSIM_UNARY(exp), CLSIM_UNARY(exp2), CLSIM_UNARY(exp10),
    CLSIM_UNARY(expm1), CLSIM_UNARY(fabs), CLSIM_UNARY(floor), CLSIM_UNARY(lgamma), CLSIM_UNARY(log),
    CLSIM_UNARY(log2), CLSIM_UNARY(log10), CLSIM_UNARY(log1p), CLSIM_UNARY(logb), CLSIM_UNARY(rint),
    CLSIM_UNARY(round), CLSIM_UNARY(sin), CLSIM_UNARY(sinh), CLSIM_UNARY(sqrt), CLSIM_UNARY(tan),
    CLSIM_UNARY(tanh), CLSIM_UNARY(tgamma), CLSIM_UNARY(trunc),
    CLSIM_BINARY(atan2), CLSIM_BINARY(copysign), CLSIM_BINARY(fdim), CLSIM_BINARY(fmax),
    CLSIM_BINARY(fmin), CLSIM_BINARY(fmod), CLSIM_BINARY(hypot), CLSIM_BINARY(pow),
    CLSIM_BINARY(remainder),
    // clang-format on
    {"acospi", [](Of x) { return std::acos(x.a) / pi; }},
    {"asinpi", [](Of x) { return std::asin(x.a) / pi; }},
    {"atanpi", [](Of x) { return std::atan(x.a) / pi; }},
    {"atan2pi", [](Of x) { return std::atan2(x.a, x.b) / pi; }},
    {"sinpi", [](Of x) { return sin_pi(x.a); }},
    {"cospi", [](Of x) { return cos_pi(x.a); }},
    {"tanpi", [](Of x) { return sin_pi(x.a) / cos_pi(x.a); }},
    {"fma",
     [](Of x) -> double {
         return x.is_single ? std::fmaf(x.a, x.b, x.c) : std::fma(x.a, x.b, x.c);
     }},
    {"mad", [](Of x) { return x.a * x.b + x.c; }},
    {"ilogb",
     [](Of x) -> double {
         return std::isnan(x.a) ? INT32_MAX : x.a == 0 ? INT32_MIN : std::ilogb(x.a);
     }},
    {"ldexp", [](Of x) { return std::ldexp(x.a, static_cast<int>(x.b)); }},
    {"maxmag", [](Of x) { return larger_in_size(x.a, x.b, std::fmax(x.a, x.b)); }},
    {"minmag",
     [](Of x) {
         return std::abs(x.a) < std::abs(x.b)   ? x.a
                : std::abs(x.b) < std::abs(x.a) ? x.b
                                                : std::fmin(x.a, x.b);
     }},
    {"nan", [](Of) -> double { return NAN; }},
    {"nextafter",
     [](Of x) -> double {
         return x.is_single ? std::nextafterf(x.a, x.b) : std::nextafter(x.a, x.b);
     }},
    {"pown", [](Of x) { return std::pow(x.a, x.b); }},
    {"powr", power_of_positive},
    {"rootn", nth_root},
    {"rsqrt", [](Of x) { return 1 / std::sqrt(x.a); }},
    {"divide", [](Of x) { return x.a / x.b; }},
    {"recip", [](Of x) { return 1 / x.a; }},
    {"min", [](Of x) { return std::fmin(x.a, x.b); }},
    {"max", [](Of x) { return std::fmax(x.a, x.b); }},
    {"clamp", [](Of x) { return std::fmin(std::fmax(x.a, x.b), x.c); }},
    {"degrees", [](Of x) { return x.a * (180 / pi); }},
    {"radians", [](Of x) { return x.a * (pi / 180); }},
    {"mix", [](Of x) { return x.a + (x.b - x.a) * x.c; }},
    {"step", [](Of x) { return x.b < x.a ? 0.0 : 1.0; }},
    {"sign", [](Of x) { return std::isnan(x.a) ? 0
                               : x.a == 0      ? x.a
                                               : std::copysign(1.0, x.a); }},
    {"smoothstep",
     [](Of x) {
         const double t = std::fmin(std::fmax((x.c - x.a) / (x.b - x.a), 0), 1);
         return t * t * (3 - 2 * t);
     }},
};

constexpr Named<bool (*)(Of)> kTests[] = {
    {"isequal", [](Of x) { return x.a == x.b; }},
    {"isnotequal", [](Of x) { return x.a != x.b; }},
    {"isgreater", [](Of x) { return x.a > x.b; }},
    {"isgreaterequal", [](Of x) { return x.a >= x.b; }},
    {"isless", [](Of x) { return x.a < x.b; }},
    {"islessequal", [](Of x) { return x.a <= x.b; }},
    {"islessgreater", [](Of x) { return std::islessgreater(x.a, x.b); }},
    {"isordered", [](Of x) { return !std::isunordered(x.a, x.b); }},
    {"isunordered", [](Of x) { return std::isunordered(x.a, x.b); }},
    {"isfinite", [](Of x) { return std::isfinite(x.a); }},
    {"isinf", [](Of x) { return std::isinf(x.a); }},
    {"isnan", [](Of x) { return std::isnan(x.a); }},
    {"isnormal",
     [](Of x) { return std::isnormal(x.a) && (!x.is_single || std::abs(x.a) >= FLT_MIN); }},
    {"signbit", [](Of x) { return std::signbit(x.a); }},
};

/// These return the first result, and store the second through their last argument.
struct TwoResults {
    double returned;
    double real = 0;
    std::optional<int> integer = {};
};

constexpr Named<TwoResults (*)(Of)> kPairFunctions[] = {
    {"sincos",
     [](Of x) {
         return TwoResults{std::sin(x.a), std::cos(x.a)};
     }},
    {"modf",
     [](Of x) {
         double whole = 0;
         return TwoResults{std::modf(x.a, &whole), whole};
     }},
    {"frexp",
     [](Of x) {
         int exponent = 0;
         return TwoResults{std::frexp(x.a, &exponent), 0, exponent};
     }},
    {"lgamma_r",
     [](Of x) {
         int sign = 0;
         return TwoResults{lgamma_r(x.a, &sign), 0, sign};
     }},
    {"fract",
     [](Of x) {
         if (!std::isfinite(x.a) || x.a == 0)
             return TwoResults{std::isnan(x.a) ? x.a : std::copysign(0.0, x.a), x.a};
         return TwoResults{
             std::fmin(x.a - std::floor(x.a), 1 - (x.is_single ? FLT_EPSILON : DBL_EPSILON) / 2),
             std::floor(x.a)};
     }},
    {"remquo",
     [](Of x) {
         // OpenCL wants seven bits of the quotient, and the C library gives three.
         const double rest = std::remainder(x.a, x.b);
         const double quotient = std::rint((std::fmod(x.a, 128 * x.b) - rest) / x.b);
         return TwoResults{rest, 0, std::isfinite(quotient) ? static_cast<int>(quotient) % 128 : 0};
     }},
};

Reals reals_of(const BuiltinCall& call, unsigned component) {
    const auto argument = [&](unsigned index) {
        return index < call.signature.arguments.size() ? call.real(index, component) : 0;
    };
    return {argument(0), argument(1), argument(2), call.signature.first.bytes == 4};
}

void run_pair_function(TwoResults (*function)(Of), const BuiltinCall& call) {
    const Shape& shape = call.signature.result;
    char stored[kValueBytes];
    std::size_t size = 0;
    for (unsigned component = 0; component < shape.components; ++component) {
        const auto [returned, real, integer] = function(reals_of(call, component));
        const auto single = static_cast<float>(real);
        call.set_real(returned, component);
        size = integer ? sizeof(int) : shape.bytes;
        std::memcpy(stored + component * size,
                    integer                 ? &*integer
                    : size == sizeof single ? static_cast<const void*>(&single)
                                            : &real,
                    size);
    }
    const unsigned pointer = call.signature.arguments.size() - 1;
    std::memcpy(call.memory(pointer, 0, size * shape.components, Writes, size), stored,
                size * shape.components);
}

}  // namespace

BuiltinBody find_math_function(const Signature& signature) {
    std::string_view name = signature.name;
    const bool is_quick_form = ir::take(name, "native_") || ir::take(name, "half_");
    if (!is_quick_form && (name == "divide" || name == "recip")) return nullptr;
    if (const auto function = function_named(name, kRealFunctions)) {
        return [function](const BuiltinCall& call) {
            for (unsigned component = 0; component < call.signature.result.components;
                 ++component) {
                call.set_real(function(reals_of(call, component)), component);
            }
        };
    }
    if (const auto test = function_named(name, kTests)) {
        return [test](const BuiltinCall& call) {
            const unsigned components = call.signature.result.components;
            for (unsigned component = 0; component < components; ++component) {
                call.set_integer(!test(reals_of(call, component)) ? 0
                                 : components == 1                ? 1
                                                                  : -1,
                                 component);
            }
        };
    }
    const auto pair = function_named(name, kPairFunctions);
    if (pair == nullptr) return nullptr;
    return [pair](const BuiltinCall& call) { run_pair_function(pair, call); };
}

}  // namespace clsim
