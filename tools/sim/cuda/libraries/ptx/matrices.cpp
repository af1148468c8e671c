// mma, and the instructions that move tiles of 8x8 numbers of 16 bits.
#include <cstring>

#include "sim/cuda/libraries/ptx/instruction.hpp"
#include "sim/cuda/libraries/ptx/product.hpp"

namespace cudasim::ptx {
namespace {

Number number_of(Type type) {
    switch (type.kind) {
        case Type::Half: return Number::Half;
        case Type::BFloat: return Number::BFloat;
        case Type::Tf32: return Number::Tf32;
        case Type::Real: return type.bits == 64 ? Number::Double : Number::Float;
        case Type::Signed: return type.bits == 8 ? Number::Int8 : Number::Int;
        default: return Number::UInt8;
    }
}

Product take_product(Instruction& instruction) {
    struct Shape {
        const char* name;
        unsigned char m, k;
        unsigned factor_bits;
    };
    constexpr Shape kShapes[] = {{"m16n8k16", 16, 16, 16}, {"m16n8k8", 16, 8, 16},
                                 {"m16n8k8", 16, 8, 32},   {"m16n8k4", 16, 4, 32},
                                 {"m16n8k32", 16, 32, 8},  {"m16n8k16", 16, 16, 8},
                                 {"m8n8k16", 8, 16, 8},    {"m8n8k4", 8, 4, 64}};
    const auto number = [&](int i) { return number_of(instruction.type(i)); };
    for (const Shape& shape : kShapes) {
        if (shape.factor_bits != instruction.type(1).bits || !instruction.take(shape.name))
            continue;
        return {shape.m,   8,         shape.k,   number(0),
                number(1), number(2), number(3), instruction.take("satfinite")};
    }
    throw NotModelled();
}

Action product_action(Instruction& instruction) {
    const Product product = take_product(instruction);
    if (!instruction.take("row") || !instruction.take("col")) throw NotModelled();
    const unsigned width = product.d == Number::Double ? 8 : 4;
    const auto registers = [&](int index, Role role, Number number) {
        return instruction.argument(index, product.layout(role, number).fragment_bytes() / width);
    };
    const std::array<Slots, 4> slots = {
        registers(0, Role::C, product.d), registers(1, Role::A, product.a),
        registers(2, Role::B, product.b), registers(3, Role::C, product.c)};
    return [=](Registers& r) {
        Bits fragments[4][4];
        const auto place = [&](int operand, std::size_t i) {
            return address_of(fragments[operand]) + i * width;
        };
        for (int operand = 1; operand < 4; ++operand) {
            for (std::size_t i = 0; i < slots[operand].size(); ++i)
                store_bits(place(operand, i), width, r[slots[operand][i]]);
        }
        multiply_fragments(r.lane, product, fragments[0], fragments[1], fragments[2], fragments[3]);
        for (std::size_t i = 0; i < slots[0].size(); ++i)
            r.set(slots[0][i], load_bits(place(0, i), width));
    };
}

struct TileShare : Share {
    Bits row = 0;  ///< Its address, in the instruction's space.
    std::uint16_t held[4][2] = {};
};
using TileShares = std::array<TileShare*, kWarpSize>;

/// Lane 8 * t + i gives the address of row i of tile t.
struct Tiles {
    std::size_t count;
    bool transposes;
    std::uint16_t rows[4 * 8][8];

    /// A lane holds two neighbours in a row of each tile, or in a column.
    template <class Move>
    void for_held(const TileShares& shares, const Move& move) {
        for (unsigned lane = 0; lane < kWarpSize; ++lane) {
            for (unsigned i = 0; i < 2 * count; ++i) {
                unsigned row = lane / 4, column = lane % 4 * 2 + i % 2;
                if (transposes) std::swap(row, column);
                move(shares[lane]->held[i / 2][i % 2], rows[i / 2 * 8 + row][column]);
            }
        }
    }
    void gather(const TileShares& shares) {
        for_held(shares, [](std::uint16_t held, std::uint16_t& whole) { whole = held; });
    }
    void scatter(const TileShares& shares) {
        for_held(shares, [](std::uint16_t& held, std::uint16_t whole) { held = whole; });
    }

    void transfer(const TileShares& shares, Space space, bool stores) {
        if (stores) gather(shares);
        for (unsigned i = 0; i < kWarpSize; ++i) {
            const Lane& lane = shares[i]->lane;
            if (i >= 8 * count) {
                lane.skip();
                continue;
            }
            const Access access = lane.access(lane.generic(space, shares[i]->row), sizeof rows[i],
                                              ByMatrix | (stores ? Writes : 0));
            lane.require_shared(access.address);
            lane.require_aligned(access.address, access.size, access.flags);
            check_device_access(access);
            void* const row = at(access.address);
            std::memcpy(stores ? row : rows[i], stores ? rows[i] : row, sizeof rows[i]);
        }
        if (!stores) scatter(shares);
    }
};

Action transfer_action(Instruction& instruction, bool stores) {
    const auto power = instruction.take_one({"x1", "x2", "x4"});
    if (!power || !instruction.take("m8n8") || instruction.type().bits != 16) throw NotModelled();
    const bool transposes = instruction.take("trans");
    const Space space = instruction.take_space();
    const Slots held = instruction.argument(stores ? 1 : 0, 1 << *power);
    const Slots place = instruction.argument(stores ? 0 : 1);
    return [=](Registers& r) {
        TileShare own{{r.lane}, r.address(Space::Generic, place)};
        for (std::size_t i = 0; stores && i < held.size(); ++i)
            store_bits(address_of(own.held[i]), 4, r[held[i]]);
        as_a_warp(own, [&](const TileShares& shares) {
            Tiles{held.size(), transposes, {}}.transfer(shares, space, stores);
        });
        for (std::size_t i = 0; !stores && i < held.size(); ++i)
            r.set(held[i], load_bits(address_of(own.held[i]), 4));
    };
}

Action transposition(Instruction& instruction) {
    if (!instruction.take("m8n8") || !instruction.take("trans")) throw NotModelled();
    return [s = instruction.scalars(2)](Registers& r) {
        TileShare own{{r.lane}};
        store_bits(address_of(own.held), 4, r[s[1]]);
        as_a_warp(own, [](const TileShares& shares) {
            Tiles tiles{1, false, {}};
            tiles.gather(shares);
            tiles.transposes = true;
            tiles.scatter(shares);
        });
        r.set(s[0], load_bits(address_of(own.held), 4));
    };
}

}  // namespace

Action decode_matrix(Instruction& instruction) {
    const std::string& name = instruction.name;
    if (name != "mma" && !name.ends_with("matrix")) return nullptr;
    if (!instruction.take("sync") || !instruction.take("aligned")) throw NotModelled();
    if (name == "mma") return product_action(instruction);
    if (name == "movmatrix") return transposition(instruction);
    if (name != "ldmatrix" && name != "stmatrix") return nullptr;
    return transfer_action(instruction, name == "stmatrix");
}

}  // namespace cudasim::ptx
