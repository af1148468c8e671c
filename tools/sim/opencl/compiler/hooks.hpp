// What instrumented kernels call. Each passes on to the checks that CUDA's hooks use.
#pragma once

#include "sim/checks/locals.hpp"
#include "sim/opencl/builtins/builtin.hpp"

namespace clsim::hooks {

/// At the start of each basic block, with the number of its instructions; and with 0 at a branch.
void step(long instructions);

void read_word(Address address);
void write_word(Address address);
/// The access is `offset` bytes into a value that is at `address`, and should be so aligned.
void access(Address address, long offset, long size, long flags, long alignment);
/// For an access whose address is worked out from a watched private variable.
void access_local(Address address, long offset, long size, long flags, const LocalVariable* local);
/// The access to `address` uses `index` in a dimension of an array. `array` may be empty.
void check_index(Address address, long index, long length, const char* array);

void enter_local(LocalVariable* local, const Variable* variable, Address start, long margin);
void declare_local(const LocalVariable* local);
/// Forgets this variable, and those that were entered after it.
void leave_locals(const LocalVariable* first);

void call_builtin(const Builtin* builtin, char* values);

}  // namespace clsim::hooks
