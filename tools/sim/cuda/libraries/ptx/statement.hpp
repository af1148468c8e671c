// Reads the text of an `asm` statement.
#pragma once

#include "sim/cuda/libraries/ptx/instruction.hpp"

namespace cudasim::ptx {

struct Step {
    Action action;
    std::string opcode = {};  ///< With all its modifiers.
    std::optional<Slot> guard = {};
    bool runs_if = true;  ///< The value that the guard must have.
    unsigned accesses = 0;
};

struct Statement {
    std::size_t operands = 0;     ///< They have the first slots.
    std::vector<Bits> constants;  ///< The first values of the slots after those.
    std::vector<Step> steps;
};

/// Ends the program, naming the instruction, if there is one that the simulator cannot run.
Statement read_statement(std::string_view text, std::size_t operands);

}  // namespace cudasim::ptx
