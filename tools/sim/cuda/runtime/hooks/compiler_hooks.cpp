// The calls that -fsanitize=thread,alignment,bounds and -fsanitize-coverage put into checked code.
// The sanitizers' own libraries are not linked.
#include <cstdlib>

#include "sim/checks/bounds.hpp"
#include "sim/checks/cpp_objects.hpp"
#include "sim/checks/quick_access.hpp"
#include "sim/checks/steps.hpp"
#include "sim/cuda/runtime/hooks/accesses.hpp"
#include "sim/cuda/runtime/timeline.hpp"
#include "support/symbolizer.hpp"

namespace cudasim {
namespace {

template <std::size_t size, AccessFlags flags>
[[gnu::noinline]] void on_other_access(const void* pointer, Caller caller) {
    check_access(pointer, size, flags, caller);
}

template <bool writes>
[[gnu::noinline]] void on_word(const void* pointer, Caller caller) {
    if (!try_quick_access<writes>(*running_thread, reinterpret_cast<Address>(pointer), caller.site))
        on_other_access<4, writes ? Writes : 0>(pointer, caller);
}

/// Each stage is a function of its own, so that the commonest cases save no registers.
template <std::size_t size, AccessFlags flags>
[[gnu::always_inline]] inline void on_access(const void* pointer, Caller caller) {
    const auto address = reinterpret_cast<Address>(pointer);
    if constexpr (size == 4 && (flags & IsVolatile) == 0) {
        if (mode == Mode::Device) [[likely]] {
            if (flags == 0 && try_repeated_read(*running_thread, address, caller.site)) [[likely]]
                return;
            if (in_arena(address)) return on_word<flags == Writes>(pointer, caller);
        }
    }
    if constexpr (size == 8 && flags == 0) {
        if (mode == Mode::Device && is_variable_reference(address, 0)) [[likely]]
            return;
    }
    on_other_access<size, flags>(pointer, caller);
}

// These mirror what the compilers pass to the handlers of -fsanitize=undefined.
struct SourceLocation {
    const char* file;
    std::uint32_t line, column;
};
struct TypeDescriptor {
    std::uint16_t kind, info;
    char name[1];
};
struct MismatchData {
    SourceLocation location;
    const TypeDescriptor* type;
    std::uint8_t alignment_bits;
};
struct BoundsData {
    SourceLocation location;
    const TypeDescriptor* array_type;
    const TypeDescriptor* index_type;
};

long index_value(const TypeDescriptor& type, Address bits) {
    const int unused = 64 - (1 << (type.info >> 1));
    const bool is_signed = (type.info & 1) != 0;
    return is_signed && unused > 0 ? static_cast<long>(bits << unused) >> unused
                                   : static_cast<long>(bits);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the compiler's names.
extern "C" {

void __sanitizer_cov_trace_pc() {
    if (mode != Mode::Device) [[unlikely]]
        return;
    if (count_steps(*running_thread, 1)) [[unlikely]]
        take_slow_step(*running_thread, SIM_CALLER);
}

#define CUDASIM_HOOK(name, size, flags) \
    void __tsan_##name##size(void* address) { on_access<size, flags>(address, SIM_CALLER); }
#define CUDASIM_ALIAS(name, size) \
    [[gnu::alias("__tsan_" #name #size)]] void __tsan_unaligned_##name##size(void* address);
#define CUDASIM_HOOKS(size)                                 \
    CUDASIM_HOOK(read, size, 0)                             \
    CUDASIM_HOOK(write, size, Writes)                       \
    CUDASIM_HOOK(volatile_read, size, IsVolatile)           \
    CUDASIM_HOOK(volatile_write, size, Writes | IsVolatile) \
    CUDASIM_ALIAS(read, size)                               \
    CUDASIM_ALIAS(write, size)                              \
    CUDASIM_ALIAS(volatile_read, size) CUDASIM_ALIAS(volatile_write, size)
CUDASIM_HOOKS(1)
CUDASIM_HOOKS(2)
CUDASIM_HOOKS(4)
CUDASIM_HOOKS(8)
CUDASIM_HOOKS(16)

void __tsan_read_range(void* address, std::size_t size) {
    if (size != 0) check_access(address, size, 0, SIM_CALLER);
}
void __tsan_write_range(void* address, std::size_t size) {
    if (size != 0) check_access(address, size, Writes, SIM_CALLER);
}
void __tsan_vptr_read(void** address) {
    check_access(address, 8, 0, SIM_CALLER);
    // clang has no hook for the read of the table that follows.
    if (mode == Mode::Device) check_access(*address, 8, 0, SIM_CALLER);
}
void __tsan_vptr_update(void** address, void* table) {
    if (mode == Mode::Device) note_device_table(reinterpret_cast<Address>(table));
    check_access(address, 8, Writes, SIM_CALLER);
}

void __ubsan_handle_type_mismatch_v1(const MismatchData* data, Address address) {
    if (mode != Mode::Device) return;
    // CUB aligns some of its storage less than it declares, but enough for any instruction.
    if (address % 16 == 0 && support::is_cuda_library_header(data->location.file)) return;
    check_alignment({running_thread, address, 0, 0, SIM_CALLER},
                    std::size_t{1} << data->alignment_bits);
}

void __ubsan_handle_out_of_bounds(const BoundsData* data, Address index) {
    const char* dimensions = __builtin_strchr(data->array_type->name, '[');
    const long value = index_value(*data->index_type, index);
    if (support::is_cuda_library_header(data->location.file)) {
        if (mode == Mode::Device && dimensions != nullptr)
            report_library_index(*running_thread, SIM_CALLER, value,
                                 std::strtol(dimensions + 1, nullptr, 10));
    } else if (mode == Mode::Device) {
        check_array_index(*running_thread, SIM_CALLER, data->array_type->name, value,
                          data->location.column);
    } else if (mode == Mode::Host && dimensions != nullptr) {
        // Once a kernel has failed, CUB takes -1 for the device's number, and uses it as an index.
        if (value == -1 && has_faulted()) return;
        report_host_index(value, std::strtol(dimensions + 1, nullptr, 10));
    }
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

}  // namespace cudasim
