// What each atomic operation computes.
#pragma once

#include <type_traits>

namespace sim {

/// Inc and Dec wrap at `value`, as CUDA's do.
enum class Atomic { Add, Sub, Exch, Min, Max, Inc, Dec, And, Or, Xor, CAS };

template <class T>
T combine(Atomic operation, T old, T value, T expected) {
    if constexpr (std::is_integral_v<T>) {
        using Bits = std::make_unsigned_t<T>;
        switch (operation) {
            case Atomic::Add: return static_cast<Bits>(old) + static_cast<Bits>(value);
            case Atomic::Sub: return static_cast<Bits>(old) - static_cast<Bits>(value);
            case Atomic::Exch: return value;
            case Atomic::Min: return value < old ? value : old;
            case Atomic::Max: return value > old ? value : old;
            case Atomic::Inc: return old >= value ? 0 : old + 1;
            case Atomic::Dec: return old == 0 || old > value ? value : old - 1;
            case Atomic::And: return old & value;
            case Atomic::Or: return old | value;
            case Atomic::Xor: return old ^ value;
            case Atomic::CAS: return old == expected ? value : old;
        }
    }
    switch (operation) {
        case Atomic::Add: return old + value;
        case Atomic::Sub: return old - value;
        case Atomic::Min: return value < old ? value : old;
        case Atomic::Max: return value > old ? value : old;
        default: return value;
    }
}

}  // namespace sim
