// Sorts the loads and stores of checked code into the host's and the kernels'.
#pragma once

#include <utility>

#include "sim/checks/host_arrays.hpp"
#include "sim/checks/locals.hpp"
#include "sim/cuda/runtime/hand_overs.hpp"

// The linker's marks around the program's variables, and around threadIdx and its kin.
extern char statics_begin asm("_etext");
extern char statics_end asm("_end");
extern char builtins_begin asm("__start_cudasim_builtins");
extern char builtins_end asm("__stop_cudasim_builtins");

namespace cudasim {

/// Set when a thread has just placed a shared variable, and is about to bind its reference.
inline constinit bool is_placing_variable = false;

[[gnu::always_inline]] inline bool is_builtin_variable(Address address) {
    return address < reinterpret_cast<Address>(&builtins_end) &&
           address >= reinterpret_cast<Address>(&builtins_begin);
}

/// The reference that stands for a shared or device variable is itself in the host's memory.
[[gnu::always_inline]] inline bool is_variable_reference(Address address, AccessFlags flags) {
    if (address + 8 > reinterpret_cast<Address>(&statics_end) ||
        address < reinterpret_cast<Address>(&statics_begin))
        return false;
    if (flags != 0) return std::exchange(is_placing_variable, false);
    const Address target = *reinterpret_cast<const Address*>(address);
    const Region* region = region_near(target);
    return region != nullptr && region->base == target && region->is_variable;
}

[[gnu::always_inline]] inline void check_access(const void* pointer, std::size_t size,
                                                AccessFlags flags, Caller caller) {
    const auto address = reinterpret_cast<Address>(pointer);
    if (mode == Mode::Device) {
        if (size == 8 && is_variable_reference(address, flags)) return;
        if ((flags & Writes) == 0 && is_builtin_variable(address)) return;
        check_kernel_access({running_thread, address, size, flags, caller});
    } else if (mode == Mode::Host) {
        if ((flags & IsVolatile) != 0)
            (flags & Writes) != 0 ? note_signal_sent(pointer) : note_signal_heard(pointer);
        if (!in_arena(address)) check_host_array(address, flags);
        if (in_arena(address) || arena.has_registered)
            check_host_access(address, size, flags, caller.site);
    }
}

/// The compiler found an index past an array's declared size. `type` is such as "'int [4][8]'".
void check_array_index(Thread& thread, Caller caller, const char* type, long index,
                       unsigned column);
/// Likewise inside Thrust or CUB, whose arrays have no names that the program knows.
void report_library_index(Thread& thread, Caller caller, long index, long length);
/// clang copies a vector with memcpy, and checks no alignment. Only the line shows the type.
void check_copied_vector(const Access& access);

}  // namespace cudasim
