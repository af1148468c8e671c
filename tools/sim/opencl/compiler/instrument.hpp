// Puts the calls of hooks.hpp into a function, and turns its calls of built-in functions into
// calls of the simulator.
#pragma once

#include <set>

#include "sim/opencl/compiler/variables.hpp"

namespace clsim {

/// Thrown for a call of a function that the program does not define, and that is not modelled.
struct UnknownFunction {
    std::string name;
};

/// The hooks and objects that a unit's code refers to. They lie elsewhere in each process, so the
/// code reads their addresses from an array with this name, and is itself always the same.
struct AddressTable {
    std::string name;
    std::vector<const void*> entries = {};
};

/// With checks off, only the calls of built-in functions are changed.
enum class Checks { On, Off };

/// Returns the function's new text. `defined` has the names of all the program's functions.
std::string instrument(const ir::Unit& unit, const ir::Function& function, const Symbols& symbols,
                       const std::set<ir::Text>& defined, AddressTable& table, Checks checks);

}  // namespace clsim
