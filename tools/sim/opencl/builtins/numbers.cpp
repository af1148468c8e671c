// Also the conversions, such as convert_uchar4_sat_rte.
#include "sim/opencl/builtins/numbers.hpp"

#include <algorithm>
#include <cmath>

#include "support/strings.hpp"

namespace clsim {

Rounding rounding_in(std::string_view name, Rounding usual) {
    if (name.ends_with("_rte")) return Rounding::ToEven;
    if (name.ends_with("_rtz")) return Rounding::ToZero;
    if (name.ends_with("_rtp")) return Rounding::Up;
    return name.ends_with("_rtn") ? Rounding::Down : usual;
}

long double round_to_integer(long double value, Rounding rounding) {
    switch (rounding) {
        case Rounding::ToEven: return std::rint(value);
        case Rounding::ToZero: return std::trunc(value);
        case Rounding::Up: return std::ceil(value);
        default: return std::floor(value);
    }
}

double round_to_float(long double value, unsigned bytes, Rounding rounding) {
    if (!std::isfinite(value) || value == 0) return static_cast<double>(value);
    const int fraction_bits = bytes == 2 ? 10 : bytes == 4 ? 23 : 52;
    const int largest_exponent = bytes == 2 ? 15 : bytes == 4 ? 127 : 1023;
    const int last_place = std::max(std::ilogb(value), 1 - largest_exponent) - fraction_bits;
    const long double rounded =
        std::ldexp(round_to_integer(std::ldexp(value, -last_place), rounding), last_place);
    const double largest = std::ldexp(2 - std::ldexp(1.0, -fraction_bits), largest_exponent);
    if (std::abs(rounded) <= largest) return static_cast<double>(rounded);
    const bool rounds_away =
        rounding == Rounding::ToEven || rounding == (value > 0 ? Rounding::Up : Rounding::Down);
    return (value > 0 ? 1 : -1) * (rounds_away ? HUGE_VAL : largest);
}

Wide saturate(Wide value, unsigned bits, bool is_unsigned) {
    const Wide end = Wide{1} << (is_unsigned ? bits : bits - 1);
    return std::clamp(value, is_unsigned ? 0 : -end, end - 1);
}

BuiltinBody find_conversion(const Signature& signature) {
    const std::string& name = signature.name;
    if (!name.starts_with("convert_") || signature.first.bytes == 0) return nullptr;
    const Rounding rounding =
        rounding_in(name, signature.result.is_float ? Rounding::ToEven : Rounding::ToZero);
    const bool to_unsigned = name.starts_with("convert_u");
    // Without _sat, a float that is out of range may become anything. Most GPUs saturate.
    const bool saturates = support::contains(name, "_sat") || signature.first.is_float;
    return [=](const BuiltinCall& call) {
        const Shape& to = call.signature.result;
        for (unsigned component = 0; component < to.components; ++component) {
            const long double value = call.signature.first.is_float
                                          ? call.real(0, component)
                                          : static_cast<long double>(call.integer(0, component));
            if (to.is_float) {
                call.set_real(round_to_float(value, to.bytes, rounding), component);
                continue;
            }
            const auto whole =
                static_cast<Wide>(std::isnan(value) ? 0
                                                    : std::clamp(round_to_integer(value, rounding),
                                                                 -0x1p65L, 0x1p65L));
            call.set_integer(saturates ? saturate(whole, 8 * to.bytes, to_unsigned) : whole,
                             component);
        }
    };
}

}  // namespace clsim
