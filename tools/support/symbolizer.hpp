// Finds the source lines of the running program's code, through libdw.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace support {

/// An address inside an instruction. From a return address, subtract 1 to be inside the call.
using CodeAddress = std::uintptr_t;

/// The calls that led here, innermost first, each inside its call instruction. Takes microseconds.
std::vector<CodeAddress> current_backtrace();

struct SourcePosition {
    std::string file;  ///< As the compiler was given it.
    int line = 0;
    int column = 0;
};

/// The address's line, and then each call through which that was inlined. Lines in the system's
/// headers are left out. Not for several threads at once.
///
/// Only the executable is looked into, since a shared library is never the learner's source.
const std::vector<SourcePosition>& source_positions(CodeAddress address);

/// Whether a file is Thrust's, CUB's or libcu++'s. Those count as the system's, wherever they lie.
bool is_cuda_library_header(std::string_view path);

/// A function or a variable of the executable. Its size is 0 if there is none.
struct Symbol {
    std::string name;  ///< Mangled.
    std::uintptr_t start = 0;
    std::size_t size = 0;
};
const Symbol& symbol_at(std::uintptr_t address);

/// Makes an exception for a library that was loaded at `base`. Its file may then be deleted.
void add_own_library(const std::string& file, CodeAddress base);

}  // namespace support
