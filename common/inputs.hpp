/// @file
/// Grading: seeded inputs that are the same on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace workbook {

/// A SplitMix64 generator. The standard distributions give other numbers with each compiler.
class Random {
public:
    /// The same seed gives the same numbers.
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// 32 random bits.
    std::uint32_t bits() {
        std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
        return static_cast<std::uint32_t>((mixed ^ (mixed >> 31)) >> 32);
    }

    /// A whole number from `low` to `high`, both included.
    int integer(int low, int high) {
        const auto span = static_cast<std::uint64_t>(std::int64_t{high} - low) + 1;
        return static_cast<int>(low + static_cast<std::int64_t>(bits() * span >> 32));
    }

    /// `count` whole numbers from `low` to `high`, both included.
    template <typename T = int>
    std::vector<T> integers(std::size_t count, int low, int high) {
        std::vector<T> values(count);
        for (T& value : values) value = static_cast<T>(integer(low, high));
        return values;
    }

    /// `count` floats between `low` and `high`.
    std::vector<float> floats(std::size_t count, float low, float high) {
        std::vector<float> values(count);
        for (float& value : values)
            value = static_cast<float>(low + (high - low) * 0x1p-32 * bits());
        return values;
    }

private:
    std::uint64_t state_;
};

}  // namespace workbook
