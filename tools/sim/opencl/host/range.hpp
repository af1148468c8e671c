#pragma once

#include "sim/opencl/front_end.hpp"

namespace clsim {

/// The bytes of host memory from `begin` up to `end`.
struct Range {
    Address begin = 0;
    Address end = 0;

    std::size_t size() const { return end - begin; }
    bool overlaps(const Range& other) const { return begin < other.end && other.begin < end; }
    bool holds(const Range& other) const { return begin <= other.begin && other.end <= end; }
};

inline Range host_range(const void* pointer, std::size_t size) {
    const auto begin = reinterpret_cast<Address>(pointer);
    return {begin, begin + size};
}

}  // namespace clsim
