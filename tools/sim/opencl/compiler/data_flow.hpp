// What a function does with its values: which private variables need watching, where its pointers
// come from, and which components of a vector an access is really about.
#pragma once

#include <optional>

#include "sim/opencl/compiler/variables.hpp"

namespace clsim {

/// One line of a function, such as `%5 = load float, ptr %4, align 4, !dbg !9`.
struct Instruction {
    ir::Text line;
    ir::Text result;                 ///< %5
    ir::Text operation;              ///< load
    std::vector<ir::Text> operands;  ///< Without flags such as `volatile`, and without metadata.
    ir::Text location;               ///< `, !dbg !9`, or empty.
    ir::Text callee = {};            ///< For a call. The operands are then its arguments.

    bool is_label() const { return operation.ends_with(':'); }
    /// A note for debuggers, which names a variable where its declaration is.
    bool is_declaration() const {
        return operation == "#dbg_declare" || callee == "@llvm.dbg.declare";
    }
    /// The pointer of a load or a store.
    ir::Text pointer() const { return operands[1]; }
};

struct PrivateVariable {
    ir::Text name;  ///< Empty for the compiler's own.
    bool is_parameter = false;
    bool is_initialized = false;  ///< By its declaration.
    bool address_is_used = false;

    bool is_watched() const { return !name.empty() && (!is_initialized || address_is_used); }
};

struct Subscript {
    ir::Text index;  ///< With its type.
    std::size_t length;
};

/// What a pointer was worked out from.
struct Provenance {
    ir::Text root = {};   ///< The `alloca` or the symbol, if it is known.
    ir::Text array = {};  ///< The name in the source, if it is known.
    /// The indices into arrays that only their declared lengths can check.
    std::vector<Subscript> subscripts = {};
};

/// A load or a store, as the source means it. clang loads a whole vector to read one component, and
/// loads and stores all of it to write one.
struct Meaning {
    bool writes;
    unsigned components;  ///< A bit for each. With none, it is no access of its own.
};

class DataFlow {
public:
    DataFlow(const ir::Unit& unit, const ir::Function& function, const Symbols& symbols);

    /// Null if the value is no `alloca`.
    const PrivateVariable* variable(ir::Text value) const;
    Provenance provenance(ir::Text pointer) const;
    Meaning meaning(const Instruction& access) const;
    /// The variable that an is_declaration() is about.
    ir::Text declared(const Instruction& declaration) const;

    std::vector<Instruction> instructions;

private:
    void describe_private_variable(const Instruction& declaration);
    void follow_element_address(const Instruction& address);
    const Instruction* only_user(ir::Text value) const;
    std::optional<unsigned> components_written(const Instruction& load) const;

    const ir::Unit& unit_;
    const Symbols& symbols_;
    std::map<ir::Text, std::vector<const Instruction*>> users_;
    std::map<ir::Text, PrivateVariable> variables_;
    std::map<ir::Text, Provenance> provenances_;
    std::map<const Instruction*, Meaning> partial_writes_;
};

}  // namespace clsim
