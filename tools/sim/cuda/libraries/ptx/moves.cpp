// Instructions that move, choose and compare values of any type, and the special registers.
#include <compare>
#include <utility>

#include "cudasim/synchronization.h"
#include "sim/cuda/libraries/ptx/reals.hpp"
#include "sim/engine/limits.hpp"
#include "sim/engine/small_device.hpp"

namespace cudasim::ptx {
namespace {

/// With a vector on one side, it joins or splits a value.
Action move_action(const Instruction& instruction) {
    const Slots& to = instruction.argument(0);
    const Slots& from = instruction.argument(1);
    const unsigned bits = instruction.type().bits * instruction.type().count;
    const Type part_from{Type::Unsigned, unsigned(bits / from.size())};
    const Type part_to{Type::Unsigned, unsigned(bits / to.size())};
    if (part_from.bits == 0 || part_to.bits == 0) throw NotModelled();
    return [=](Registers& r) {
        Bits whole = 0;
        for (std::size_t i = 0; i < from.size(); ++i)
            whole |= Bits(part_from.integer(r[from[i]])) << i * part_from.bits;
        for (std::size_t i = 0; i < to.size(); ++i)
            r.set(to[i], part_to.integer(whole >> i * part_to.bits));
    };
}

Action space_conversion(Instruction& instruction) {
    const bool to_space = instruction.take("to");
    const bool is_shared = instruction.take_space() == Space::Shared;
    return [=, s = instruction.scalars(2)](Registers& r) {
        const Bits value = r[s[1]];
        r.set(s[0], !is_shared ? value
                    : to_space ? to_shared(at(value))
                               : address_of(from_shared(value)));
    };
}

Action comparison(Instruction& instruction) {
    enum Outcome { Less = 1, Same = 2, More = 4, Unordered = 8 };
    constexpr std::pair<const char*, int> kTests[] = {
        {"eq", Same}, {"ne", Less | More}, {"lt", Less},       {"le", Less | Same},
        {"gt", More}, {"ge", More | Same}, {"lo", Less},       {"ls", Less | Same},
        {"hi", More}, {"hs", More | Same}, {"nan", Unordered}, {"num", Unordered - 1}};
    int passing = 0;
    for (const auto& [name, outcomes] : kTests) {
        if (instruction.take(name)) passing = outcomes;
        if (instruction.take(name + std::string("u"))) passing = outcomes | Unordered;
    }
    const Type type = instruction.type();
    if (type.count != 1) throw NotModelled();
    return [=, s = instruction.scalars(3)](Registers& r) {
        const std::partial_ordering order = type.is_real()
                                                ? real_of(type, r[s[1]]) <=> real_of(type, r[s[2]])
                                                : type.integer(r[s[1]]) <=> type.integer(r[s[2]]);
        const int outcome = std::is_lt(order)   ? Less
                            : std::is_eq(order) ? Same
                            : std::is_gt(order) ? More
                                                : Unordered;
        r.set(s[0], (passing & outcome) != 0);
    };
}

Bits multiprocessors() { return poses_as_small_device() ? 1 : limits::kMultiprocessors; }

Bits clock_of(const Thread& /*thread*/) {
    const Mode outer = std::exchange(mode, Mode::Device);
    const Bits cycles = clock64();
    mode = outer;
    return cycles;
}

}  // namespace

Action decode_move(Instruction& instruction) {
    if (instruction.name == "mov") return move_action(instruction);
    if (instruction.name == "cvta") return space_conversion(instruction);
    if (instruction.name == "setp") return comparison(instruction);
    if (instruction.name != "selp") return nullptr;
    return
        [s = instruction.scalars(4)](Registers& r) { r.set(s[0], r[s[r[s[3]] % 2 != 0 ? 1 : 2]]); };
}

std::function<Bits(const Thread&)> special_register(std::string_view name) {
    using Read = Bits (*)(const Thread&);
    constexpr std::pair<std::string_view, Read> kNumbers[] = {
        {"laneid", [](const Thread& t) -> Bits { return t.lane(); }},
        {"warpid", [](const Thread& t) -> Bits { return t.warp(); }},
        {"nwarpid", [](const Thread&) -> Bits { return limits::kThreadsPerMultiprocessor / 32; }},
        {"smid", [](const Thread& t) -> Bits { return t.block->number % multiprocessors(); }},
        {"nsmid", [](const Thread&) -> Bits { return multiprocessors(); }},
        {"lanemask_eq", [](const Thread& t) -> Bits { return 1U << t.lane(); }},
        {"lanemask_lt", [](const Thread& t) -> Bits { return (1U << t.lane()) - 1; }},
        {"lanemask_le", [](const Thread& t) -> Bits { return (2U << t.lane()) - 1; }},
        {"lanemask_gt", [](const Thread& t) -> Bits { return ~1U << t.lane(); }},
        {"lanemask_ge", [](const Thread& t) -> Bits { return ~0U << t.lane(); }},
        {"dynamic_smem_size",
         [](const Thread& t) -> Bits { return t.launch->dynamic_shared_bytes; }},
        {"clock", clock_of},
        {"clock64", clock_of},
        {"globaltimer", clock_of}};
    for (const auto& [known, read] : kNumbers) {
        if (name == known) return read;
    }
    constexpr std::pair<std::string_view, Dim3 (*)(const Thread&)> kVectors[] = {
        {"tid.", [](const Thread& t) { return t.index; }},
        {"ntid.", [](const Thread& t) { return t.launch->block; }},
        {"ctaid.", [](const Thread& t) { return t.block->index; }},
        {"nctaid.", [](const Thread& t) { return t.launch->grid; }}};
    for (const auto& vector : kVectors) {
        if (name.substr(0, name.size() - 1) != vector.first || name.back() < 'x') continue;
        const auto part = name.back() == 'x' ? &Dim3::x : name.back() == 'y' ? &Dim3::y : &Dim3::z;
        return [part, read = vector.second](const Thread& thread) { return read(thread).*part; };
    }
    return nullptr;
}

}  // namespace cudasim::ptx
