// Instructions on integers, bits and predicates.
#include <bit>
#include <map>

#include "sim/cuda/libraries/ptx/instruction.hpp"

namespace cudasim::ptx {
namespace {

using Wide = __int128;

/// The operands, as the instruction's type reads them.
struct Integers {
    Wide a, b, c, d;
    Type type;

    /// A shift, a position or a length, which is unsigned whatever the type is.
    static unsigned amount(Wide value, unsigned mask = ~0U) {
        return std::min(static_cast<unsigned>(value) & mask, 64U);
    }
};

Wide ones(unsigned count) { return (Wide{1} << count) - 1; }

Wide logic_table(const Integers& x) {
    Wide result = 0;
    for (int row = 0; row < 8; ++row) {
        if ((x.d >> row & 1) == 0) continue;
        result |= (row & 4 ? x.a : ~x.a) & (row & 2 ? x.b : ~x.b) & (row & 1 ? x.c : ~x.c);
    }
    return result;
}

Wide permuted(const Integers& x) {
    Wide result = 0;
    for (int i = 0; i < 4; ++i) {
        const int choice = static_cast<int>(x.c >> 4 * i);
        const Wide byte = (x.b << 32 | x.a) >> 8 * (choice & 7) & 0xff;
        result |= (choice & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
    }
    return result;
}

Wide reversed(const Integers& x) {
    Wide result = 0;
    for (unsigned bit = 0; bit < x.type.bits; ++bit) result = result << 1 | (x.a >> bit & 1);
    return result;
}

Wide extracted(const Integers& x) {
    const unsigned length = x.amount(x.c, 0xff);
    return length == 0 ? 0 : Type{x.type.kind, length}.integer(x.a >> x.amount(x.b, 0xff));
}

Wide inserted(const Integers& x) {
    const unsigned position = x.amount(x.c, 0xff);
    const Bits mask = position == 64 ? 0 : Bits(ones(x.amount(x.d, 0xff))) << position;
    return (x.b & ~mask) | (Bits(x.a) << position % 64 & mask);
}

struct IntegerOperation {
    unsigned operands;
    Wide (*compute)(const Integers&);
};

const std::map<std::string, IntegerOperation>& integer_operations() {
    using X = const Integers&;
    static const std::map<std::string, IntegerOperation> kOperations = {
        {"add", {2, [](X x) { return x.a + x.b; }}},
        {"sub", {2, [](X x) { return x.a - x.b; }}},
        {"div", {2, [](X x) { return x.b == 0 ? -1 : x.a / x.b; }}},
        {"rem", {2, [](X x) { return x.b == 0 ? -1 : x.a % x.b; }}},
        {"min", {2, [](X x) { return std::min(x.a, x.b); }}},
        {"max", {2, [](X x) { return std::max(x.a, x.b); }}},
        {"abs", {1, [](X x) { return std::max(x.a, -x.a); }}},
        {"neg", {1, [](X x) { return -x.a; }}},
        {"and", {2, [](X x) { return x.a & x.b; }}},
        {"or", {2, [](X x) { return x.a | x.b; }}},
        {"xor", {2, [](X x) { return x.a ^ x.b; }}},
        {"not", {1, [](X x) { return ~x.a; }}},
        {"shl", {2, [](X x) { return x.a << x.amount(x.b); }}},
        {"shr", {2, [](X x) { return x.a >> x.amount(x.b); }}},
        {"popc", {1, [](X x) -> Wide { return std::popcount(Bits(x.a)); }}},
        {"clz", {1, [](X x) -> Wide { return x.type.bits - std::bit_width(Bits(x.a)); }}},
        {"brev", {1, reversed}},
        {"bfe", {3, extracted}},
        {"bfi", {4, inserted}},
        {"prmt", {3, permuted}},
        {"vadd.add", {3, [](X x) { return x.a + x.b + x.c; }}},
        {"vshl.add", {3, [](X x) { return (x.a << x.amount(x.b)) + x.c; }}},
        {"vshr.add", {3, [](X x) { return (x.a >> x.amount(x.b)) + x.c; }}},
        {"lop3", {4, logic_table}}};
    return kOperations;
}

Action multiplication(Instruction& instruction, bool adds) {
    const Type type = instruction.type();
    const bool keeps_high = instruction.take_one({"hi", "lo", "wide"}) == 0;
    return [=, s = instruction.scalars(adds ? 4 : 3)](Registers& r) {
        const auto product = static_cast<unsigned __int128>(type.integer(r[s[1]])) *
                             static_cast<unsigned __int128>(type.integer(r[s[2]]));
        r.set(s[0], (product >> (keeps_high ? type.bits : 0)) + (adds ? r[s[3]] : 0));
    };
}

}  // namespace

Action decode_integer(Instruction& instruction) {
    if (instruction.name == "mul" || instruction.name == "mad")
        return multiplication(instruction, instruction.name == "mad");
    // Of the video instructions, CUB uses those that end with a sum.
    std::string name = instruction.name;
    if (name.starts_with('v') && instruction.take("add")) name += ".add";
    if (name.starts_with("vsh")) instruction.take("clamp");
    const auto found = integer_operations().find(name);
    if (found == integer_operations().end()) return nullptr;
    const Type type = instruction.type();
    const IntegerOperation operation = found->second;
    return [=, s = instruction.scalars(operation.operands + 1)](Registers& r) {
        const auto operand = [&](int i) { return type.integer(r[s[i]]); };
        const Wide result =
            operation.compute({operand(1), operand(2), operand(3), operand(4), type});
        r.set(s[0], type.integer(result));
    };
}

}  // namespace cudasim::ptx
