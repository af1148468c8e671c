#include "sim/opencl/compiler/instrument.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <deque>

#include "sim/opencl/compiler/data_flow.hpp"
#include "sim/opencl/compiler/hooks.hpp"
#include "support/strings.hpp"

namespace clsim {
namespace {

using ir::Text;

std::string whole_number(std::int64_t value) { return fmt::format("i64 {}", value); }

std::string typed(const ir::Operand& operand) {
    return fmt::format("{} {}", operand.type_text, operand.value);
}

/// A constant with the same value in each component.
std::string splat(const ir::Type& type, std::int64_t value) {
    if (type.kind != ir::Type::Vector) return std::to_string(value);
    const support::Strings components(type.count,
                                      fmt::format("i{} {}", 8 * type.parts[0].size, value));
    return "<" + support::join(components, ", ") + ">";
}

Shape shape_of(const ir::Type& type) {
    const ir::Type& element = type.kind == ir::Type::Vector ? type.parts[0] : type;
    return {element.kind == ir::Type::Float, static_cast<unsigned>(element.size),
            static_cast<unsigned>(type.count), type.space == ir::Constant};
}

class Instrumenter {
public:
    Instrumenter(const ir::Unit& unit, const DataFlow& flow, const std::set<Text>& defined,
                 AddressTable& table, Checks checks)
        : unit_(unit), flow_(flow), defined_(defined), table_(table), checks_(checks) {}

    std::string body() {
        const std::vector<Instruction>& all = flow_.instructions;
        // The first step comes once the parameters are stored, since a debugger stops before it.
        const auto first_statement =
            std::find_if(all.begin(), all.end(), [](const Instruction& line) {
                return (!line.location.empty() && !line.is_declaration()) ||
                       line.operation == "br" || line.operation == "ret";
            });
        bool needs_step = false;
        for (auto at = all.begin(); at != all.end(); ++at) {
            if (at == first_statement) add_step(all.begin(), all.end());
            if (needs_step && !at->is_label() && at->operation != "phi") add_step(at, all.end());
            needs_step = at->is_label() || (needs_step && at->operation == "phi");
            location_ = at->location;
            if (at->operation ==
                "switch") {  // Its cases, and its place, are on the lines that follow.
                location_ = std::find_if(at, all.end(), [](const Instruction& line) {
                                return line.line.starts_with(']');
                            })->location;
            }
            add(*at);
        }
        return fmt::format("  %values = alloca [{} x i8], align 16\n{}",
                           kValueBytes * (most_arguments_ + 1), text_);
    }

private:
    using Position = std::vector<Instruction>::const_iterator;

    void emit(Text line) { text_.append("  ").append(line).append("\n"); }

    std::string emit_value(Text operation) {
        std::string name = fmt::format("%added.{}", ++values_);
        emit(fmt::format("{} = {}", name, operation));
        return name;
    }

    std::string load_address(const void* object) {
        table_.entries.push_back(object);
        return emit_value(fmt::format("load ptr, ptr getelementptr (ptr, ptr @{}, i64 {}){}",
                                      table_.name, table_.entries.size() - 1, location_));
    }
    std::string address_of(const void* object) { return "ptr " + load_address(object); }

    template <class Function>
    void call(Function* hook, const support::Strings& arguments) {
        const std::string pointer = load_address(reinterpret_cast<const void*>(hook));
        emit(fmt::format("call void {}({}){}", pointer, support::join(arguments, ", "), location_));
    }

    void add_step(Position first, Position end) {
        if (checks_ == Checks::Off) return;
        end = std::find_if(first, end, [](const Instruction& line) { return line.is_label(); });
        const auto located = std::find_if(first, end, [](const Instruction& line) {
            return !line.location.empty() && !line.is_declaration();
        });
        location_ = located == end ? Text() : located->location;
        call(hooks::step, {whole_number(std::count_if(first, end, [](const Instruction& line) {
                 return !line.is_declaration();
             }))});
    }

    void add(const Instruction& instruction) {
        const Text operation = instruction.operation;
        const bool is_intrinsic = instruction.callee.starts_with("@llvm.");
        if (operation == "sdiv" || operation == "srem" || operation == "udiv" ||
            operation == "urem")
            return add_division(instruction);
        if (!instruction.callee.empty() && !is_intrinsic && !defined_.contains(instruction.callee))
            return add_builtin_call(instruction);
        if (checks_ == Checks::Off) return emit(instruction.line);

        if (operation == "alloca" && flow_.variable(instruction.result)->is_watched())
            return add_watched_variable(instruction);
        if (operation == "load" || operation == "store") check_load_or_store(instruction);
        if (instruction.callee.starts_with("@llvm.mem")) check_bytes(instruction);
        if (operation == "switch" || (operation == "br" && instruction.operands.size() > 1))
            call(hooks::step, {whole_number(0)});
        if (operation == "ret" && !first_local_.empty())
            call(hooks::leave_locals, {record_of(first_local_)});
        emit(instruction.line);
        const PrivateVariable* declared =
            instruction.is_declaration() ? flow_.variable(flow_.declared(instruction)) : nullptr;
        if (declared != nullptr && declared->is_watched() && !declared->is_initialized) {
            call(hooks::declare_local, {record_of(flow_.declared(instruction))});
        }
    }

    static std::string record_of(Text variable) {
        return fmt::format("ptr %record.{}", variable.substr(1));
    }

    void add_watched_variable(const Instruction& allocation) {
        const Text name = allocation.result;
        const Variable& variable = the<std::deque<Variable>>().emplace_back(describe_variable(
            unit_.operand(allocation.operands[0]).type, flow_.variable(name)->name));
        const long alignment =
            std::max(ir::number_in(allocation.operands.back().substr(Text("align ").size())), 16L);
        const long margin = std::max(variable.is_array ? 512L : 32L, alignment);
        const std::string room = emit_value(
            fmt::format("alloca [{} x i8], align {}", variable.size + 2 * margin, alignment));
        emit(fmt::format("%record.{} = alloca [{} x i8], align 8", name.substr(1),
                         sizeof(LocalVariable)));
        emit(fmt::format("{} = getelementptr inbounds i8, ptr {}, i64 {}", name, room, margin));
        call(hooks::enter_local, {record_of(name), address_of(&variable),
                                  fmt::format("ptr {}", name), whole_number(margin)});
        if (first_local_.empty()) first_local_ = name;
    }

    /// In OpenCL a division by zero, or one that overflows, gives some value and must not trap.
    void add_division(const Instruction& division) {
        const ir::Operand left = unit_.operand(division.operands[0]);
        const Text right = division.operands[1];
        if (ir::number_in(right) > 0) return emit(division.line);
        const std::string truth =
            left.type.kind == ir::Type::Vector ? fmt::format("<{} x i1>", left.type.count) : "i1";
        const auto equals = [&](Text value, std::int64_t constant) {
            return emit_value(fmt::format("icmp eq {} {}, {}", left.type_text, value,
                                          splat(left.type, constant)));
        };
        std::string traps = equals(right, 0);
        if (division.operation.starts_with('s')) {
            const std::string is_lowest =
                equals(left.value, INT64_MIN >> (64 - 8 * shape_of(left.type).bytes));
            const std::string overflows =
                emit_value(fmt::format("and {} {}, {}", truth, is_lowest, equals(right, -1)));
            traps = emit_value(fmt::format("or {} {}, {}", truth, traps, overflows));
        }
        const std::string divisor =
            emit_value(fmt::format("select {0} {1}, {2} {3}, {2} {4}", truth, traps, left.type_text,
                                   splat(left.type, 1), right));
        emit(fmt::format("{} = {} {}, {}{}", division.result, division.operation, typed(left),
                         divisor, location_));
    }

    void add_builtin_call(const Instruction& instruction) {
        // The result's type comes after the call's flags and the result's attributes.
        const Text head = instruction.line.substr(0, instruction.line.find('@'));
        std::size_t type_at = Text::npos;
        for (const Text start :
             {" void", " <", " ptr", " i1", " i8", " i32", " i64", " half", " float", " double"}) {
            type_at = std::min(type_at, head.find(start));
        }
        const ir::Operand result = unit_.operand(head.substr(type_at + 1));

        std::vector<Shape> shapes;
        for (const Text argument : instruction.operands) {
            const ir::Operand operand = unit_.operand(argument);
            shapes.push_back(shape_of(operand.type));
            const std::string slot = emit_value(
                fmt::format("getelementptr i8, ptr %values, i64 {}", kValueBytes * shapes.size()));
            emit(fmt::format("store {}, ptr {}, align 16{}", typed(operand), slot, location_));
        }
        most_arguments_ = std::max(most_arguments_, shapes.size());
        const Signature signature =
            read_signature(instruction.callee.substr(1), shape_of(result.type), shapes);
        const Builtin* builtin = find_builtin(signature);
        if (builtin == nullptr) throw UnknownFunction{signature.name};
        call(hooks::call_builtin, {address_of(builtin), "ptr %values"});
        if (instruction.result.empty()) return;
        emit(fmt::format("{} = load {}, ptr %values, align 16{}", instruction.result,
                         result.type_text, location_));
    }

    void check_subscripts(const ir::Operand& pointer) {
        const Provenance from = flow_.provenance(pointer.value);
        for (const auto& [index, length] : from.subscripts) {
            const std::string wide =
                index.starts_with("i64 ")
                    ? std::string(index)
                    : "i64 " + emit_value(fmt::format("sext {} to i64", index));
            call(hooks::check_index,
                 {typed(pointer), wide, whole_number(length), address_of(lasting(from.array))});
        }
    }

    void check_access(const ir::Operand& pointer, long offset, long size, AccessFlags flags,
                      long alignment) {
        const Text root = flow_.provenance(pointer.value).root;
        if (pointer.type.space == ir::Constant) flags |= ByConstant;
        const support::Strings arguments = {typed(pointer), whole_number(offset),
                                            whole_number(size), whole_number(flags)};
        using support::operator+;
        if (const PrivateVariable* variable = flow_.variable(root)) {
            if (variable->is_watched())
                call(hooks::access_local, arguments + support::Strings{record_of(root)});
        } else if (offset == 0 && size == 4 && alignment == 4 && (flags & ~Writes) == 0) {
            call(flags == Writes ? hooks::write_word : hooks::read_word, {typed(pointer)});
        } else {
            call(hooks::access, arguments + support::Strings{whole_number(alignment)});
        }
    }

    void check_load_or_store(const Instruction& access) {
        const ir::Type type = unit_.operand(access.operands[0]).type;
        const ir::Operand pointer = unit_.operand(access.pointer());
        const long alignment = ir::number_in(access.operands.back().substr(Text("align ").size()));
        const bool is_vector = type.kind == ir::Type::Vector;
        const auto size = static_cast<long>(is_vector ? type.parts[0].size : type.size);
        const auto [writes, meant] = flow_.meaning(access);
        const AccessFlags flags =
            (writes ? Writes : 0) | (support::contains(access.line, " volatile ") ? IsVolatile : 0);
        unsigned components = meant & ((1U << (is_vector ? type.count : 1)) - 1);
        if (components != 0) check_subscripts(pointer);
        while (components != 0) {
            const int first = std::countr_zero(components);
            const int count = std::countr_one(components >> first);
            check_access(pointer, first * size, count * size, flags, alignment);
            components &= ~0U << (first + count);
        }
    }

    /// For the copy of a struct, or the filling of an array.
    void check_bytes(const Instruction& copy) {
        const long size = ir::number_in(unit_.operand(copy.operands[2]).value);
        for (const int side : {1, 0}) {
            const ir::Operand pointer = unit_.operand(copy.operands[side]);
            if (pointer.type.kind != ir::Type::Pointer || size <= 0) continue;
            check_subscripts(pointer);
            check_access(pointer, 0, size, side == 0 ? Writes : 0, 1);
        }
    }

    const ir::Unit& unit_;
    const DataFlow& flow_;
    const std::set<Text>& defined_;
    AddressTable& table_;
    Checks checks_;
    std::string text_;
    Text location_;
    Text first_local_;
    std::size_t values_ = 0;
    std::size_t most_arguments_ = 0;
};

}  // namespace

std::string instrument(const ir::Unit& unit, const ir::Function& function, const Symbols& symbols,
                       const std::set<Text>& defined, AddressTable& table, Checks checks) {
    const DataFlow flow(unit, function, symbols);
    std::string text = fmt::format("{}\n{}}}\n", function.header,
                                   Instrumenter(unit, flow, defined, table, checks).body());
    return with_addresses(support::replaced(text, " spir_kernel ", " "), symbols);
}

}  // namespace clsim
