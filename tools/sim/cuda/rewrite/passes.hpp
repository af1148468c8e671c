// The edits that turn CUDA C++ into C++. None of them moves a token to another line.
#pragma once

#include "sim/cuda/rewrite/declarations.hpp"

namespace cudasim::rewrite {

/// The index of the `<<<` of each launch.
std::vector<Index> find_launches(const Tokens& tokens);
void rewrite_launches(Tokens& tokens);

/// Makes each kernel launch its own body, and marks its early returns.
void rewrite_kernels(Tokens& tokens, const Declarations& declarations);

/// Moves shared, constant, device and local variables into memory that the simulator watches.
void rewrite_variables(Tokens& tokens, const Declarations& declarations);
void rewrite_shared_variables(Tokens& tokens, const Declarations& declarations);

/// Tells the runtime what only the source shows: the names of allocations, results that are thrown
/// away, and the types of kernels that are cast to void*.
void annotate_calls(Tokens& tokens, const Declarations& declarations);

/// Shows the checker the structs that are read by being passed by value.
void annotate_by_value(Tokens& tokens, const Declarations& declarations);

/// Marks each function with its side, host or device, and makes it check where it runs.
void annotate_sides(Tokens& tokens, const Declarations& declarations);

/// Makes loops that hold a barrier count their turns.
void annotate_loops(Tokens& tokens, const Declarations& declarations);

/// Hands each `asm` statement of device code to the simulator's PTX library.
void rewrite_assembly(Tokens& tokens, const Declarations& declarations);

/// CUB asks about a kernel through a void*, which would lose the types of its parameters.
void drop_casts_of_kernels(Tokens& tokens);

/// A message about the first thing that the simulator cannot run, or nothing.
std::string find_unsupported(const Tokens& tokens, const Declarations& declarations);

}  // namespace cudasim::rewrite
