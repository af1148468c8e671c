#include "sim/cuda/libraries/ptx/instruction.hpp"

namespace cudasim::ptx {

std::optional<int> Instruction::take_one(std::initializer_list<std::string_view> choices) {
    for (const std::string_view& choice : choices) {
        if (take(choice)) return &choice - choices.begin();
    }
    return std::nullopt;
}

Space Instruction::take_space() {
    if (take("shared") || take("shared::cta")) return Space::Shared;
    if (take("const")) return Space::Constant;
    if (take("local")) return Space::Local;
    return take("global") ? Space::Global : Space::Generic;
}

void Instruction::take_cache_hints() {
    if (take("L2::cache_hint") && !arguments.empty()) arguments.pop_back();
    std::erase_if(modifiers, [](const std::string& modifier) {
        return modifier.starts_with("L1") || modifier.starts_with("L2");
    });
}

Type Instruction::type(std::size_t index) const {
    if (index >= types.size()) throw NotModelled();
    return types[index];
}

std::array<Slot, 5> Instruction::scalars(std::size_t count) const {
    if (arguments.size() != count) throw NotModelled();
    std::array<Slot, 5> slots;
    for (std::size_t i = 0; i < slots.size(); ++i)
        slots[i] = argument(std::min(i, count - 1), 1)[0];
    return slots;
}

const Slots& Instruction::argument(std::size_t index, std::size_t slots) const {
    if (index >= arguments.size() || (slots != 0 && arguments[index].size() != slots))
        throw NotModelled();
    return arguments[index];
}

}  // namespace cudasim::ptx
