// Runs an `asm` statement for one thread.
#include <unordered_map>

#include "sim/cuda/libraries/ptx/statement.hpp"

namespace cudasim::ptx {
namespace {

const Statement& statement_of(const char* text, std::size_t operands) {
    auto& known = the<std::unordered_map<const char*, Statement>>();
    const auto found = known.find(text);
    if (found != known.end() && found->second.operands <= operands) return found->second;
    return known[text] = read_statement(text, operands);
}

Bits read_operand(const Lane& lane, const Operand& operand) {
    if (operand.size == 0) return operand.bits;
    if (!operand.is_read) return 0;
    lane.check_variable(at(operand.bits), operand.size);
    return load_bits(operand.bits, operand.size);
}

}  // namespace

void run(const char* text, std::initializer_list<Operand> operands) {
    CUDASIM_ENTER(lane, "asm");
    const Statement& statement = statement_of(text, operands.size());
    Registers registers(lane);
    for (Slot slot = 0; slot < statement.operands; ++slot)
        registers.values[slot] = read_operand(lane, operands.begin()[slot]);
    std::ranges::copy(statement.constants, registers.values + statement.operands);

    for (const Step& step : statement.steps) {
        registers.lane.call = step.opcode.c_str();
        if (!step.guard || (registers[*step.guard] % 2 != 0) == step.runs_if) {
            step.action(registers);
        } else {
            for (unsigned i = 0; i < step.accesses; ++i) lane.skip();
        }
    }

    for (Slot slot = 0; slot < statement.operands; ++slot) {
        const Operand& operand = operands.begin()[slot];
        if (operand.size == 0 || !registers.written[slot]) continue;
        lane.check_variable(at(operand.bits), operand.size, Writes);
        store_bits(operand.bits, operand.size, registers[slot]);
    }
}

}  // namespace cudasim::ptx
