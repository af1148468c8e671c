// Every load and store of checked code comes here.
#pragma once

#include "sim/cuda/runtime/core/launch.hpp"

// The linker's marks around the program's variables.
extern char statics_begin asm("_etext");
extern char statics_end asm("_end");

namespace cudasim {

/// For an access by a kernel to anything but its own stack.
void check_device_access(Access&& access);
void check_local_access(const Access& access);
void check_host_access(const Access& access);
void check_atomic_target(const Access& access);

/// The reference that stands for a shared or device variable is itself in the host's memory.
[[gnu::always_inline]] inline bool is_variable_reference(Address address, std::uint8_t flags) {
    if (address + 8 > reinterpret_cast<Address>(&statics_end) ||
        address < reinterpret_cast<Address>(&statics_begin))
        return false;
    if (flags != 0) return std::exchange(current->is_placing, false);
    const Address target = *reinterpret_cast<const Address*>(address);
    const Region* region = region_near(target);
    return region != nullptr && region->base == target && region->is_variable;
}

[[gnu::always_inline]] inline void check_access(const void* pointer, std::size_t size,
                                                std::uint8_t flags, Caller caller) {
    const auto address = reinterpret_cast<Address>(pointer);
    if (mode == Mode::Device) {
        if (address - current->stack >= stack_size) {
            if (size == 8 && is_variable_reference(address, flags)) return;
            check_device_access({address, size, flags, caller});
        } else if (current->locals != nullptr) {
            check_local_access({address, size, flags, caller});
        }
    } else if (mode == Mode::Host && (in_arena(address) || arena.has_registered)) {
        check_host_access({address, size, flags, caller});
    }
}

/// Prepares a region for the running launch, the first time that it touches it.
void first_touch(Region& region);

// The slow paths. They return only if the access can go ahead.

/// For an address that is in no region of the arena. Returns the registered memory that it is in,
/// or null if it is harmless.
Region* check_stray_access(const Access& access);
void report_outside(Region& region, const Access& access);
void report_outside_local(const LocalVariable& local, const Access& access);
[[noreturn]] void report_constant_write(Region& region, const Access& access);
void check_alignment(Address address, std::size_t alignment, Caller caller);
/// clang copies a vector with memcpy, and checks no alignment. Only the line shows the type.
void check_copied_vector(Address address, std::size_t size, Caller caller);
void check_unwritten(Region& region, const Access& access);
void report_unwritten_local(const LocalVariable& local, const Access& access);
void check_against_copies(Region& region, const Access& access);

/// The compiler found an index past an array's declared size. `type` is such as "'int [4][8]'".
void report_bad_index(const char* type, long index, unsigned column, Caller caller);

/// The host touched device memory, which would crash it. Returns if the access can go ahead.
void report_host_touch(Region& region, Address address, const char* verb);

}  // namespace cudasim
