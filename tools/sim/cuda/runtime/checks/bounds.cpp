// Accesses outside the array that they were meant for, or to memory that a kernel cannot reach.
#include <link.h>
#include <sys/mman.h>

#include <cstring>
#include <set>

#include "sim/cuda/runtime/api/call.hpp"
#include "sim/cuda/runtime/checks/access.hpp"
#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/core/shared_memory.hpp"
#include "sim/cuda/runtime/report/suspicions.hpp"

namespace cudasim {
namespace {

/// Constants, string literals and virtual tables, which nvcc would have copied to the device.
struct ReadOnlyMemory {
    std::vector<std::pair<Address, Address>> ranges;

    ReadOnlyMemory() {
        const auto collect = [](dl_phdr_info* info, std::size_t, void* self) {
            for (int index = 0; index < info->dlpi_phnum; ++index) {
                const auto& segment = info->dlpi_phdr[index];
                const bool fixed = segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0;
                if (!fixed && segment.p_type != PT_GNU_RELRO) continue;
                const Address begin = info->dlpi_addr + segment.p_vaddr;
                static_cast<ReadOnlyMemory*>(self)->ranges.emplace_back(begin,
                                                                        begin + segment.p_memsz);
            }
            return 0;
        };
        dl_iterate_phdr(collect, this);
    }

    bool holds(Address address) const {
        for (const auto& [begin, end] : ranges) {
            if (address >= begin && address < end) return true;
        }
        return false;
    }
};

bool is_mapped(Address address) {
    return msync(reinterpret_cast<void*>(address & ~Address{0xffff}), 1, MS_ASYNC) == 0 ||
           msync(reinterpret_cast<void*>(address & ~Address{0xfff}), 1, MS_ASYNC) == 0;
}

/// The kernel's parameter that points at the address or not far before it, outside any region.
const Parameter* host_parameter(Address address, std::size_t reach) {
    const Parameter* best = nullptr;
    for (const Parameter& parameter : running->parameters) {
        if (address - parameter.pointer >= reach || in_arena(parameter.pointer)) continue;
        if (best == nullptr || parameter.pointer > best->pointer) best = &parameter;
    }
    return best;
}

Draft access_draft(Kind kind, const Access& access, const std::string& what,
                   const std::string& advice) {
    return {kind,
            trace_from(*current, access.caller),
            text("%s %s %s", thread_name(*current).c_str(), verb_of(access.flags), what.c_str()),
            advice,
            {},
            launch_context(current->block)};
}

/// What was read from unwritten or racing memory may well have been this index or pointer.
[[noreturn]] void stop_with(const Draft& draft, cudaError_t fault) {
    settle_suspicions(Settle::Launch);
    if (!current->strayed && !blame_refused_call()) publish(draft);
    stop_launch(fault);
}

/// A thread with no guard overruns each array in turn, and that is one mistake.
bool is_new_overrun(const findings::MistakeKey& key, const void* memory) {
    if (!is_suspected(Suspicion::OutOfBounds, memory)) suspect(Suspicion::OutOfBounds, memory, {});
    return !std::exchange(current->strayed, true) && !is_repeat(key);
}

std::string overrun_text(const Variable& variable, long offset) {
    const std::string element = element_name(variable, offset);
    if (offset < 0) return text("%s, before the start of %s", element.c_str(), variable.name);
    std::string size = text("%zu bytes", variable.size);
    if (variable.is_array && variable.element != 0 && variable.size % variable.element == 0) {
        const std::size_t count = variable.size / variable.element;
        size = variable.row != 0 ? text("%zu rows", count / variable.row)
                                 : text("%zu element%s", count, count == 1 ? "" : "s");
    }
    return text("%s, but %s has only %s", element.c_str(), variable.name, size.c_str());
}

Draft overrun_draft(const Region& region, const Access& access) {
    Address start = 0;
    const Variable variable = known_as(region, access.address, start);
    const auto offset = static_cast<long>(access.address - start);
    const bool wrapped =
        variable.element != 0 && (offset / static_cast<long>(variable.element)) >> 16 == 0xffff;
    Draft draft = access_draft(
        Kind::OutOfBounds, access, overrun_text(variable, offset),
        wrapped ? "An unsigned index that goes below 0 wraps round to a huge one. threadIdx and "
                  "its kin are unsigned: check the index before you subtract."
        : offset < 0 ? "A GPU may not notice, and use another array's data. Check the index at "
                       "the low end too."
        : region.is_variable
            ? "A GPU may not notice, and use another array's data. Check the index, and that the "
              "array is large enough for the block."
            : "A GPU may not notice, and use another array's data. Guard the index (the last block "
              "often has threads to spare), and check that the size was given in bytes.");
    if (&region == &dynamic_shared_region()) {
        draft.advice = text(
            "An extern __shared__ array gets its size in bytes from the launch's third argument, "
            "which is %zu here: kernel<<<blocks, threads, bytes>>>.",
            region.size);
        draft.notes = {{launch_history().back().trace, "the launch"}};
    } else if (!region.is_variable) {
        draft.notes = {{region.allocated_at, text("%zu bytes are allocated here", region.size)}};
    }
    return draft;
}

}  // namespace

Region* check_stray_access(const Access& access) {
    constexpr std::size_t near = 64;
    constexpr std::size_t far = std::size_t{1} << 32;
    const bool writes = (access.flags & Writes) != 0;
    if (!writes && is_builtin_variable(access.address)) return nullptr;

    if (Region* registered = find_region(access.address)) return registered;
    if (!writes && the<ReadOnlyMemory>().holds(access.address)) {
        const Parameter* given = host_parameter(access.address, near);
        if (given == nullptr || given->pointer != access.address) return nullptr;
    }
    if (Region* region = nearest_region(access.address)) {
        suspect(Suspicion::OutOfBounds, region, {});
        stop_with(overrun_draft(*region, access), cudaErrorIllegalAddress);
    }
    if (is_thread_stack(access.address)) {
        stop_with(access_draft(Kind::WrongSpace, access, "a local variable of another thread",
                               "A thread's local variables are its own, and a pointer to one means "
                               "nothing to other threads. Use shared or global memory."),
                  cudaErrorIllegalAddress);
    }
    const Parameter* parameter = host_parameter(access.address, far);
    const bool is_null =
        access.address < 1 << 20 ||
        (parameter != nullptr && parameter->pointer == 0 && !is_mapped(access.address));
    if (parameter != nullptr && parameter->pointer == 0 && !is_null) parameter = nullptr;
    const std::string element =
        parameter == nullptr
            ? ""
            : element_name({parameter->name, 0, parameter->element, 0, true, false},
                           static_cast<long>(access.address - parameter->pointer)) +
                  ", but " + parameter->name + " is ";
    const bool on_host = !is_null && !in_arena(access.address) &&
                         is_mapped(parameter != nullptr ? parameter->pointer : access.address);
    Draft draft =
        on_host ? access_draft(Kind::WrongSpace, access,
                               element.empty() ? "the host's memory" : element + "a host pointer",
                               "A kernel cannot reach ordinary host memory. Allocate with "
                               "cudaMalloc, copy the data there, and pass that pointer. The same "
                               "goes for pointers inside a struct.")
                : access_draft(Kind::OutOfBounds, access,
                               (element.empty() ? "through " : element) +
                                   (is_null ? "a null pointer" : "a pointer to no allocation"),
                               "Check that cudaMalloc was given the address of this very pointer, "
                               "and that it succeeded.");
    draft.notes = {{launch_history().back().trace, "the launch"}};
    stop_with(draft, cudaErrorIllegalAddress);
}

void report_outside(Region& region, const Access& access) {
    if (region.freed) {
        open_region(region);
        results_are_spoiled = true;
        const findings::MistakeKey key{Kind::UseAfterFree, reinterpret_cast<Address>(&region)};
        if (!is_new_overrun(key, &region)) return;
        Draft draft = access_draft(
            Kind::UseAfterFree, access, element_name(region, access.address) + ", which is freed",
            "The memory may already belong to something else. Free it only after its last use.");
        draft.notes = {{region.freed_at, "freed here"}};
        return publish(key, draft);
    }
    if (region_near(access.address + access.size - 1) != &region) {
        stop_with(overrun_draft(region, access), cudaErrorIllegalAddress);
    }
    const findings::MistakeKey key{Kind::OutOfBounds, access.caller.site};
    if (is_new_overrun(key, &region)) publish(key, overrun_draft(region, access));
}

void report_outside_local(const LocalVariable& local, const Access& access) {
    const InRuntime in_runtime;
    const findings::MistakeKey key{Kind::OutOfBounds, access.caller.site};
    if (!is_new_overrun(key, local.variable.name)) return;
    const auto offset = static_cast<long>(access.address - reinterpret_cast<Address>(local.data));
    publish(key, access_draft(Kind::OutOfBounds, access, overrun_text(local.variable, offset),
                              "On a GPU this touches the thread's other variables. Check the index "
                              "against the array's size."));
}

void report_constant_write(Region& region, const Access& access) {
    stop_with(access_draft(Kind::WrongSpace, access,
                           element_name(region, access.address) + ", which is constant memory",
                           "Kernels can only read constant memory. Fill it from the host with "
                           "cudaMemcpyToSymbol, or make the variable __device__."),
              cudaErrorIllegalAddress);
}

void check_alignment(Address address, std::size_t alignment, Caller caller) {
    const InRuntime in_runtime;
    const Region* region = region_near(address);
    if (region == nullptr || address % alignment == 0) return;
    stop_with({Kind::Misaligned,
               trace_from(*current, caller),
               text("%s uses %s as a type that must start at a multiple of %zu bytes, but it is at "
                    "byte %ld",
                    thread_name(*current).c_str(), element_name(*region, address).c_str(),
                    alignment, static_cast<long>(address - region->base)),
               "A GPU stops the kernel here. Cast only at a multiple of the wider type's size, and "
               "handle the elements before and after that one by one.",
               {},
               launch_context(current->block)},
              cudaErrorMisalignedAddress);
}

void check_copied_vector(Address address, std::size_t size, Caller caller) {
    const InRuntime in_runtime;
    static std::set<Site>& innocent = *new std::set<Site>;
    if (!innocent.insert(caller.site).second) return;
    const std::string line = findings::source_line_on_disk(place_of({caller.site})).value_or("");
    const auto has = [&](const char* word) { return line.find(word) != std::string::npos; };
    const bool is_vector =
        size == 16 ? has("float4") || has("int4") || has("double2") : has("float2") || has("int2");
    if (!is_vector || has("memcpy") || has("memmove")) return;
    innocent.erase(caller.site);
    check_alignment(address, size, caller);
}

void check_atomic_target(const Access& access) {
    if (access.address % access.size != 0)
        check_alignment(access.address, access.size, access.caller);
    if (access.address - current->stack >= stack_size) return;
    stop_with(access_draft(Kind::WrongSpace, access, "one of its own local variables",
                           "Atomics work only on global and shared memory. No other thread can see "
                           "a local variable, so plain arithmetic is enough."),
              cudaErrorIllegalAddress);
}

}  // namespace cudasim
