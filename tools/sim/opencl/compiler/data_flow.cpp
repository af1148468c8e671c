#include "sim/opencl/compiler/data_flow.hpp"

#include <algorithm>

namespace clsim {
namespace {

using ir::Text;
constexpr unsigned kAllComponents = ~0U;

Instruction read_instruction(Text line) {
    Instruction instruction{line, {}, {}, {}, {}};
    if (line.starts_with('%')) {
        instruction.result = ir::name_in(line);
        line.remove_prefix(instruction.result.size() + Text(" = ").size());
    }
    instruction.operation = ir::name_in(line);
    line.remove_prefix(instruction.operation.size());
    if (const std::size_t at = line.find(", !dbg "); at != Text::npos) {
        instruction.location = line.substr(at, line.find(',', at + 1) - at);
    }
    if (instruction.operation == "call") {
        const std::size_t at = line.find('@');
        if (at == Text::npos) return instruction;
        instruction.callee = ir::name_in(line.substr(at));
        instruction.operands = ir::split_list(ir::bracketed(line, at + instruction.callee.size()));
    } else if (instruction.operation == "#dbg_declare") {
        instruction.operands = ir::split_list(ir::bracketed(line, 0));
    } else {
        for (const Text flag : {" volatile", " inbounds", " nusw", " nuw", " exact"})
            ir::take(line, flag);
        instruction.operands = ir::split_list(line.substr(0, line.find(", !")));
    }
    return instruction;
}

/// The components that a shuffle's mask names, each -1 if it is undefined.
std::vector<long> mask_of(const ir::Operand& mask) {
    std::vector<long> components(mask.type.count, mask.value == "zeroinitializer" ? 0 : -1);
    if (mask.value.starts_with("splat (i32 "))
        components.assign(mask.type.count, ir::number_in(mask.value.substr(11)));
    if (!mask.value.starts_with('<')) return components;
    components.clear();
    for (const Text item : ir::split_list(ir::bracketed(mask.value, 0)))
        components.push_back(ir::number_in(item.substr(4)));
    return components;
}

unsigned component_at(const ir::Operand& index) {
    const long component = ir::number_in(index.value);
    return component < 0 || component >= 16 ? kAllComponents : 1U << component;
}

}  // namespace

DataFlow::DataFlow(const ir::Unit& unit, const ir::Function& function, const Symbols& symbols)
    : unit_(unit), symbols_(symbols) {
    for (const Text line : function.body) instructions.push_back(read_instruction(line));
    for (const Instruction& instruction : instructions) {
        if (instruction.operation == "alloca") variables_[instruction.result] = {};
        if (instruction.is_declaration() || instruction.is_label()) continue;
        for (Text operand : instruction.operands) {
            for (std::size_t at = 0; (at = operand.find('%')) != Text::npos;
                 operand.remove_prefix(at + 1)) {
                users_[ir::name_in(operand.substr(at))].push_back(&instruction);
            }
        }
    }
    for (const Instruction& instruction : instructions) {
        if (instruction.is_declaration()) describe_private_variable(instruction);
        if (instruction.operation == "getelementptr") follow_element_address(instruction);
        if (instruction.operation != "load") continue;
        // A pointer that is loaded from a variable goes by that variable's name.
        if (const PrivateVariable* from = variable(unit.operand(instruction.pointer()).value)) {
            provenances_[instruction.result] = {{}, from->name};
        }
        if (const std::optional<unsigned> written = components_written(instruction)) {
            // The write is checked before the load, so that no other thread runs between the two.
            partial_writes_[&instruction] = {true, *written};
            partial_writes_[only_user(only_user(instruction.result)->result)] = {true, 0};
        }
    }
}

const PrivateVariable* DataFlow::variable(Text value) const {
    const auto found = variables_.find(value);
    return found == variables_.end() ? nullptr : &found->second;
}

Text DataFlow::declared(const Instruction& declaration) const {
    const Text first = declaration.operands[0];
    return first.substr(first.rfind(' ') + 1);
}

void DataFlow::describe_private_variable(const Instruction& declaration) {
    const auto found = variables_.find(declared(declaration));
    if (found == variables_.end()) return;
    const Text described = declaration.operands[1];
    const Text node = unit_.node(described.substr(described.rfind('!')));
    const Text location =
        declaration.callee.empty() ? declaration.operands[3] : declaration.location;
    PrivateVariable& variable = found->second;
    variable.name = ir::field(node, "name");
    variable.is_initialized = variable.is_parameter = !ir::field(node, "arg").empty();
    for (const Instruction* user : users_[found->first]) {
        const bool stores =
            user->operation == "store" && unit_.operand(user->pointer()).value == found->first;
        variable.address_is_used |= !stores && user->operation != "load";
        // clang gives an initializer's store the place of the variable's name.
        variable.is_initialized |= stores && user == users_[found->first].front() &&
                                   !location.empty() && user->location.ends_with(location);
    }
}

void DataFlow::follow_element_address(const Instruction& address) {
    const ir::Type whole = unit_.operand(address.operands[0]).type;
    const Text base = unit_.operand(address.operands[1]).value;
    Provenance from = provenance(base);
    // After pointer arithmetic, an earlier index may rightly be one past its array's end.
    if (unit_.operand(address.operands[2]).value != "0") from.subscripts.clear();
    const auto placed = symbols_.find(from.root);
    const ir::Type* type = &whole;
    for (std::size_t at = 3; at < address.operands.size(); ++at) {
        const long index = ir::number_in(unit_.operand(address.operands[at]).value);
        // A whole variable's own bounds are checked anyway. A last member of one element is the old
        // way to declare one of any length.
        const bool is_whole_variable =
            at == 3 && base == from.root &&
            (placed == symbols_.end() || placed->second->size == whole.size);
        if (type->kind == ir::Type::Array && !is_whole_variable && type->count > 1 &&
            static_cast<std::size_t>(index) >= type->count) {
            from.subscripts.push_back({address.operands[at], type->count});
        }
        type = &type->parts[type->kind == ir::Type::Struct ? index : 0];
    }
    provenances_[address.result] = from;
}

Provenance DataFlow::provenance(Text pointer) const {
    if (const PrivateVariable* own = variable(pointer)) return {pointer, own->name};
    if (const std::size_t at = pointer.find('@'); at != Text::npos) {
        const Text symbol = ir::name_in(pointer.substr(at));
        const auto placed = symbols_.find(symbol);
        return {symbol, placed == symbols_.end() ? Text() : placed->second->name};
    }
    const auto found = provenances_.find(pointer);
    return found == provenances_.end() ? Provenance{} : found->second;
}

const Instruction* DataFlow::only_user(Text value) const {
    const auto found = users_.find(value);
    return found != users_.end() && found->second.size() == 1 ? found->second.front() : nullptr;
}

std::optional<unsigned> DataFlow::components_written(const Instruction& load) const {
    const Instruction* change = only_user(load.result);
    const bool inserts = change != nullptr && change->operation == "insertelement";
    if (!inserts && (change == nullptr || change->operation != "shufflevector"))
        return std::nullopt;
    const Instruction* store = only_user(change->result);
    if (store == nullptr || store->operation != "store" || store->pointer() != load.pointer() ||
        unit_.operand(change->operands[0]).value != load.result) {
        return std::nullopt;
    }
    const ir::Operand last = unit_.operand(change->operands[2]);
    if (inserts) return component_at(last);
    const std::vector<long> mask = mask_of(last);
    unsigned written = 0;
    for (long component = 0; component < std::ssize(mask); ++component) {
        if (mask[component] >= std::ssize(mask)) {
            written |= 1U << component;
        } else if (mask[component] != component) {
            return std::nullopt;
        }
    }
    return written;
}

Meaning DataFlow::meaning(const Instruction& access) const {
    if (const auto partial = partial_writes_.find(&access); partial != partial_writes_.end())
        return partial->second;
    if (access.operation == "store") return {true, kAllComponents};
    const Instruction* user = only_user(access.result);
    const bool is_vector = access.operands[0].starts_with('<');
    if (is_vector && !users_.contains(access.result)) return {false, 0};
    if (!is_vector || user == nullptr) return {false, kAllComponents};
    if (user->operation == "extractelement")
        return {false, component_at(unit_.operand(user->operands[1]))};
    if (user->operation != "shufflevector" ||
        unit_.operand(user->operands[0]).value != access.result)
        return {false, kAllComponents};
    unsigned read = 0;
    for (const long component : mask_of(unit_.operand(user->operands[2])))
        read |= component < 0 ? 0 : 1U << component;
    return {false, read};
}

}  // namespace clsim
