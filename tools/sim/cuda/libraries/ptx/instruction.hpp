// Inline PTX is read once, when a statement first runs. Each instruction becomes a function on a
// thread's registers. Operands, declared registers and constants all have a slot among those.
#pragma once

#include <bitset>
#include <functional>
#include <optional>
#include <string>

#include "sim/cuda/libraries/ptx/lane.hpp"

namespace cudasim::ptx {

using Bits = std::uint64_t;
using Slot = unsigned;
using Slots = std::vector<Slot>;
constexpr Slot kMostSlots = 256;

/// For 1, 2, 4 or 8 bytes.
inline Bits load_bits(Address address, unsigned bytes) {
    return bytes == 4   ? *static_cast<std::uint32_t*>(at(address))
           : bytes == 8 ? *static_cast<std::uint64_t*>(at(address))
           : bytes == 2 ? *static_cast<std::uint16_t*>(at(address))
                        : *static_cast<std::uint8_t*>(at(address));
}
inline void store_bits(Address address, unsigned bytes, Bits value) {
    switch (bytes) {
        case 1: *static_cast<std::uint8_t*>(at(address)) = value; break;
        case 2: *static_cast<std::uint16_t*>(at(address)) = value; break;
        case 4: *static_cast<std::uint32_t*>(at(address)) = value; break;
        default: *static_cast<std::uint64_t*>(at(address)) = value;
    }
}

struct Registers {
    Lane lane;
    std::bitset<kMostSlots> written;
    Bits values[kMostSlots];

    explicit Registers(const Lane& of) : lane(of) {}

    Bits operator[](Slot slot) const { return values[slot]; }
    void set(Slot slot, Bits value) {
        values[slot] = value;
        written[slot] = true;
    }
    /// For the parts of `[base + offset]`.
    Address address(Space space, const Slots& parts) const {
        Bits sum = 0;
        for (const Slot part : parts) sum += values[part];
        return lane.generic(space, sum);
    }
};

using Action = std::function<void(Registers&)>;

struct Type {
    enum Kind { Unsigned, Signed, Predicate, Real, Half, BFloat, Tf32 } kind;
    unsigned bits;  ///< Of one number.
    unsigned count = 1;

    bool is_real() const { return kind >= Real; }
    unsigned bytes() const { return bits * count / 8; }
    /// The value of an integer whose low bits these are.
    __int128 integer(Bits value) const {
        const unsigned unused = 64 - bits;
        if (kind == Signed) return static_cast<std::int64_t>(value << unused) >> unused;
        return value << unused >> unused;
    }
};

/// Thrown by whatever finds that the simulator cannot run an instruction.
struct NotModelled {};

struct Instruction {
    std::string name;                    ///< Up to the first dot.
    std::vector<Type> types;             ///< In the order in which they are written.
    std::vector<std::string> modifiers;  ///< The rest. A decoder takes out those that it knows.
    std::vector<Slots> arguments;        ///< Several for `{a, b}`, `[a + b]` and `a|b`.
    std::bitset<kMostSlots> predicates;  ///< The slots that are declared as such.
    unsigned accesses = 0;               ///< How many a thread makes. The decoder sets it.

    bool take(std::string_view modifier) { return std::erase(modifiers, modifier) != 0; }
    /// Takes the first of them that is there, and returns its position.
    std::optional<int> take_one(std::initializer_list<std::string_view> choices);
    Space take_space();
    /// Takes what only tells the caches what to do.
    void take_cache_hints();

    Type type(std::size_t index = 0) const;
    /// Requires `count` arguments of one slot each, and returns those. Unused places repeat the last.
    std::array<Slot, 5> scalars(std::size_t count) const;
    const Slots& argument(std::size_t index, std::size_t slots = 0) const;
};

// Each returns nothing for a name that is not its own.
Action decode_integer(Instruction& instruction);
Action decode_real(Instruction& instruction);
Action decode_move(Instruction& instruction);
Action decode_memory(Instruction& instruction);
Action decode_warp(Instruction& instruction);
Action decode_matrix(Instruction& instruction);

/// Null if there is no such special register. `name` has no percent sign.
std::function<Bits(const Thread&)> special_register(std::string_view name);

}  // namespace cudasim::ptx
