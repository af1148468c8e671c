// The two kinds of 16-bit float, which the host has no types for.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace sim {

enum class Float16 { Half, BFloat };
enum class Rounding { ToEven, ToZero, Up, Down };

inline float widen(Float16 format, std::uint16_t bits) {
    if (format == Float16::BFloat) return std::bit_cast<float>(std::uint32_t{bits} << 16);
    const std::uint32_t size = bits & 0x7fff;
    if (size > 0x7c00) return std::bit_cast<float>(0x7fffffff);
    // The product corrects the exponent's bias, also for a subnormal number.
    const float value =
        size == 0x7c00 ? __builtin_inff() : std::bit_cast<float>(size << 13) * 0x1p112F;
    return bits >> 15 != 0 ? -value : value;
}

/// Every NaN becomes the one that NVIDIA's GPUs make.
inline std::uint16_t narrow(Float16 format, double value, Rounding rounding = Rounding::ToEven) {
    if (value != value) return 0x7fff;
    const int fraction_bits = format == Float16::Half ? 10 : 7;
    const int bias = format == Float16::Half ? 15 : 127;
    const std::uint64_t infinity = (2 * bias + 1) << fraction_bits;
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const std::uint64_t sign = bits >> 63 << 15;
    if (value == 0) return sign;
    if (__builtin_isinf(value)) return sign | infinity;

    const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1023 + bias;
    const std::uint64_t digits = (bits & ~std::uint64_t{0} >> 12) | std::uint64_t{1} << 52;
    const int dropped = std::min(52 - fraction_bits + std::max(1 - exponent, 0), 60);
    const std::uint64_t unit = std::uint64_t{1} << dropped;
    const bool is_outward = rounding == (sign == 0 ? Rounding::Up : Rounding::Down);
    const bool is_nearest = rounding == Rounding::ToEven;
    const std::uint64_t lift = is_nearest   ? unit / 2 - 1 + (digits >> dropped & 1)
                               : is_outward ? unit - 1
                                            : 0;
    // The leading digit, and any carry, add to the exponent.
    const std::uint64_t size =
        ((digits + lift) >> dropped) + (std::max(exponent - 1, 0) << fraction_bits);
    return sign | std::min(size, is_nearest || is_outward ? infinity : infinity - 1);
}

}  // namespace sim
