// Who refers to what in an object file, and from which line. The file must have line tables, and a
// section for each function and variable.
#pragma once

#include <elfutils/libdwfl.h>

#include <memory>
#include <string>
#include <vector>

#include "findings/finding.hpp"

namespace cudasim::driver {

struct Symbol {
    struct Use {
        const Symbol* target;
        std::size_t offset;  ///< In the function that makes it.
    };

    std::string name;  ///< As the linker has it.
    bool is_defined = false;
    bool is_function = false;  ///< Known only if it is defined.
    bool is_read_only = false;
    bool is_variable = false;  ///< Known only if it is defined.
    bool is_local = false;
    std::vector<Use> uses = {};
};

class ObjectFile {
public:
    explicit ObjectFile(const std::string& path);

    const std::vector<Symbol>& symbols() const { return symbols_; }
    /// The line of a function's code. It has no file if that is not known.
    findings::Place place_of(const Symbol& function, std::size_t offset = 0) const;

private:
    std::vector<Symbol> symbols_;
    std::unique_ptr<Dwfl, void (*)(Dwfl*)> lines_;
    Dwfl_Module* module_ = nullptr;
};

/// The name as the source has it, with its scopes, but with no types: `std::vector::size`.
std::string source_name(const Symbol& symbol);

/// Whether it is a constructor, destructor or assignment of a form that a compiler may write.
bool may_be_implicit(const Symbol& symbol);

}  // namespace cudasim::driver
