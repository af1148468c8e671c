#include "sim/cuda/runtime/api/memory.hpp"

#include <algorithm>

#include "sim/cuda/runtime/checks/queued_work.hpp"
#include "sim/cuda/runtime/core/limits.hpp"
#include "sim/cuda/runtime/core/shared_memory.hpp"
#include "sim/cuda/runtime/report/statistics.hpp"

namespace cudasim {
namespace {

constinit thread_local const char* next_allocation_name = nullptr;

std::size_t free_device_bytes() {
    const std::size_t used =
        bytes_in_use(Home::Device) + bytes_in_use(Home::Array) + bytes_in_use(Home::Symbol);
    return limits::memory - std::min(used, limits::memory);
}

Region* allocate_into(const Call& call, void** pointer, Home home, std::size_t bytes) {
    if (pointer == nullptr) {
        call.fail(
            cudaErrorInvalidValue, "is given a null pointer instead of a pointer's address",
            text("It stores the new address in your pointer: %s(&pointer, bytes).", call.name));
    }
    *pointer = nullptr;
    if (bytes == 0) return nullptr;
    Region& region = allocate(call, home, bytes);
    *pointer = reinterpret_cast<void*>(region.base);
    return &region;
}

void allocate_pitched(const Call& call, void** pointer, std::size_t* pitch, std::size_t width,
                      std::size_t rows) {
    constexpr std::size_t step = limits::texture_alignment;
    call.need(pitch);
    *pitch = (width + step - 1) / step * step;
    std::size_t bytes = 0;
    if (__builtin_mul_overflow(*pitch, rows, &bytes)) bytes = SIZE_MAX;
    if (Region* region = allocate_into(call, pointer, Home::Device, bytes)) {
        region->pitch = *pitch;
        region->row_bytes = width;
    }
}

/// The allocation that `pointer` is the start of. `pinned` says which kind the call frees.
Region& region_to_free(const Call& call, void* pointer, bool pinned) {
    const auto address = reinterpret_cast<Address>(pointer);
    Region* region = find_region(address);
    if (region == nullptr) {
        call.fail(cudaErrorInvalidValue, "is given a pointer that CUDA did not allocate",
                  "Memory from malloc or new goes back with free or delete.");
    }
    const std::string name = region_name(*region);
    if (region->freed) {
        call.fail(cudaErrorInvalidValue, "frees " + name + " a second time",
                  "Free each allocation once. Is another pointer the one that was meant?",
                  Kind::UseAfterFree, {{region->freed_at, "first freed here"}});
    }
    const bool is_right_kind = pinned
                                   ? region->home == Home::Pinned
                                   : region->home == Home::Device || region->home == Home::Managed;
    if (!is_right_kind || region->is_variable || region->base != address) {
        call.fail(cudaErrorInvalidValue,
                  region->base != address
                      ? "is given a pointer into the middle of " + name
                      : "is given " + name + ", which is " + memory_name(*region),
                  "Pass the very pointer that was allocated: to cudaFree for device and managed "
                  "memory, and to cudaFreeHost for pinned memory.",
                  Kind::Api, {{region->allocated_at, "allocated here"}});
    }
    return *region;
}

cudaError_t free_memory(const char* name, void* pointer, bool pinned) {
    return api_call(name, [&](Call& call) {
        if (pointer == nullptr) return;
        Region& region = region_to_free(call, pointer, pinned);
        wait_for_device();
        Call::check_fault();
        free_region(region, trace_here());
    });
}

cudaError_t hint_about_managed(const char* name, const void* pointer, std::size_t bytes, int device,
                               cudaStream_t stream) {
    return api_call(name, [&](Call& call) {
        call.stream(stream);
        const auto address = reinterpret_cast<Address>(pointer);
        const Region* region = find_region(address);
        if (region == nullptr || region->home != Home::Managed || region->freed) {
            call.fail(cudaErrorInvalidValue, "is given memory that is not managed",
                      "It works only on memory from cudaMallocManaged.");
        }
        if (!region->holds(address, bytes)) {
            call.fail(
                cudaErrorInvalidValue,
                text("is given %zu bytes, past the end of %s", bytes, region_name(*region).c_str()),
                "Use the size that was allocated.", Kind::OutOfBounds);
        }
        if (device != 0 && device != cudaCpuDeviceId) {
            call.fail(cudaErrorInvalidDevice,
                      text("is given device %d, which does not exist", device),
                      "Get the device's number from cudaGetDevice.");
        }
    });
}

Region& pinned_region(const Call& call, const void* pointer) {
    Region* region = find_region(reinterpret_cast<Address>(pointer));
    if (region == nullptr || region->freed || region->home < Home::Pinned) {
        call.fail(cudaErrorInvalidValue, "is given memory that is not pinned",
                  "Allocate it with cudaHostAlloc, or register it with cudaHostRegister.");
    }
    return *region;
}

}  // namespace

void name_next_allocation(const char* name) { next_allocation_name = name; }

Region& allocate(const Call& call, Home home, std::size_t bytes) {
    const char* name = std::exchange(next_allocation_name, nullptr);
    const bool on_host = home == Home::Pinned || home == Home::Managed;
    const std::size_t room =
        on_host ? 2 * limits::memory - bytes_in_use(home) : free_device_bytes();
    Region* region = bytes <= room ? allocate_region(home, bytes) : nullptr;
    if (region == nullptr) {
        call.refuse(cudaErrorMemoryAllocation,
                    text("asks for %zu bytes, but only %zu are free", bytes, room),
                    "Check the size: a negative or overflowed int becomes a huge one. Check the "
                    "result of every allocation, too.");
    }
    if (name != nullptr) region->name = name;
    region->allocated_at = trace_here();
    constexpr std::size_t most_poisoned = 256 << 20;
    if (home == Home::Managed && bytes <= most_poisoned && settings().uninitialized) {
        fill_with_poison(region->base, bytes);
    } else if (on_host) {
        set_written(region->shadow, 0, bytes, true);
    }
    return *region;
}

void name_dynamic_shared(const Variable& variable) {
    const InRuntime in_runtime;
    Region& region = dynamic_shared_region();
    if (region.variable.name == variable.name) return;
    region.name = variable.name;
    region.variable = variable;
}

void* place_variable(Storage storage, const Variable& variable, const void* initial) {
    const bool in_kernel = mode == Mode::Device;
    const Exclusive exclusive;
    const bool dynamic = storage == Storage::DynamicShared;
    const Home home = storage == Storage::Device     ? Home::Symbol
                      : storage == Storage::Constant ? Home::Constant
                      : storage == Storage::Managed  ? Home::Managed
                                                     : Home::Shared;
    Region* region = dynamic ? &dynamic_shared_region() : allocate_region(home, variable.size);
    if (region == nullptr) give_up(text("there is no room for the variable %s", variable.name));
    if (in_kernel) current->is_placing = true;
    if (in_kernel && running->counting)
        discount_set_up_branch(trace_from(*current, CUDASIM_CALLER)[1]);

    region->name = variable.name;
    region->variable = variable;
    region->is_variable = true;
    if (!dynamic) region->allocated_at = trace_here();
    if (initial != nullptr) {
        const auto* bytes = static_cast<const char*>(initial);
        open_region(*region);
        std::copy_n(bytes, variable.size, reinterpret_cast<char*>(region->base));
        set_written(region->shadow, 0, variable.size, true);
        if (!in_kernel) close_regions();
    }
    if (home == Home::Constant && bytes_in_use(home) > limits::constant_memory) {
        publish({Kind::Api, region->allocated_at,
                 text("with %s, the program has %zu bytes of constant memory, and the limit is %zu",
                      variable.name, bytes_in_use(home), limits::constant_memory),
                 "nvcc refuses to build this. Keep large tables in global memory."});
    }
    return reinterpret_cast<void*>(region->base);
}

}  // namespace cudasim

using namespace cudasim;

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
    return api_call(__func__,
                    [&](Call& call) { allocate_into(call, pointer, Home::Device, bytes); });
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
    return api_call(__func__, [&](Call& call) {
        Stream& queue = call.stream(stream);
        Region* region = allocate_into(call, pointer, Home::Device, bytes);
        if (region == nullptr) return;
        remember_copy(
            *region, {enqueue(queue, WorkKind::Marker), {0, bytes}, true, call.name, trace_here()});
    });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
    return api_call(__func__,
                    [&](Call& call) { allocate_pitched(call, pointer, pitch, width, height); });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
    return api_call(__func__, [&](Call& call) {
        call.need(pointer);
        *pointer = {nullptr, 0, extent.width, extent.height};
        allocate_pitched(call, &pointer->ptr, &pointer->pitch, extent.width,
                         extent.height * extent.depth);
    });
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
    return api_call(__func__, [&](Call& call) {
        if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost) {
            call.fail(cudaErrorInvalidValue, "is given unknown flags", "Leave the flags out.");
        }
        allocate_into(call, pointer, Home::Managed, bytes);
    });
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes, unsigned /*flags*/) {
    return api_call(__func__,
                    [&](Call& call) { allocate_into(call, pointer, Home::Pinned, bytes); });
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
    return api_call(__func__, [&](Call& call) {
        if (flags > 7)
            call.fail(cudaErrorInvalidValue, "is given unknown flags", "Use cudaHostAllocDefault.");
        if (Region* region = allocate_into(call, pointer, Home::Pinned, bytes))
            region->flags = flags;
    });
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags) {
    return api_call(__func__, [&](Call& call) {
        const auto address = reinterpret_cast<Address>(pointer);
        if (pointer == nullptr || bytes == 0 || in_arena(address)) {
            call.refuse(cudaErrorInvalidValue, "is not given a range of ordinary host memory",
                        "Pass a pointer from malloc or new, and its size in bytes.");
        }
        if (find_region(address) != nullptr || find_region(address + bytes - 1) != nullptr) {
            call.refuse(cudaErrorHostMemoryAlreadyRegistered,
                        "is given memory that is already registered", "Register each range once.");
        }
        Region& region = register_region(address, bytes);
        region.flags = flags;
        region.allocated_at = trace_here();
        set_written(region.shadow, 0, bytes, true);
    });
}

cudaError_t cudaHostUnregister(void* pointer) {
    return api_call(__func__, [&](Call& call) {
        const auto address = reinterpret_cast<Address>(pointer);
        Region* region = find_region(address);
        if (region == nullptr || region->home != Home::Registered || region->base != address) {
            call.fail(region == nullptr ? cudaErrorHostMemoryNotRegistered : cudaErrorInvalidValue,
                      "is given memory that is not registered",
                      "Pass the very pointer that cudaHostRegister was given, once.");
        }
        // CUDA does not promise to wait here, and the memory is about to be the host's alone.
        check_against_queued(*region, {0, region->size}, true, 0, call.name);
        free_region(*region, trace_here());
    });
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned /*flags*/) {
    return api_call(__func__, [&](Call& call) {
        call.need(device);
        pinned_region(call, host);
        *device = host;
    });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* host) {
    return api_call(__func__, [&](Call& call) {
        call.need(flags);
        *flags = pinned_region(call, host).flags | cudaHostAllocMapped;
    });
}

cudaError_t cudaFree(void* pointer) { return free_memory(__func__, pointer, false); }
cudaError_t cudaFreeHost(void* pointer) { return free_memory(__func__, pointer, true); }

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
    return api_call(__func__, [&](Call& call) {
        Stream& queue = call.stream(stream);
        if (pointer == nullptr) return;
        Region& region = region_to_free(call, pointer, false);
        check_against_queued(region, {0, region.size}, true, enqueue(queue, WorkKind::Marker),
                             call.name);
        free_region(region, trace_here());
    });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
    return api_call(__func__, [&](Call&) {
        if (free != nullptr) *free = free_device_bytes();
        if (total != nullptr) *total = limits::memory;
    });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    return api_call(__func__, [&](Call& call) {
        call.need(attributes);
        const auto address = reinterpret_cast<Address>(pointer);
        const Region* region = find_region(address);
        void* same = const_cast<void*>(pointer);
        if (region == nullptr || region->freed || !region->holds(address, 1)) {
            *attributes = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, same};
        } else if (!region->host_can_touch()) {
            *attributes = {cudaMemoryTypeDevice, 0, same, nullptr};
        } else {
            const bool managed = region->home == Home::Managed;
            *attributes = {managed ? cudaMemoryTypeManaged : cudaMemoryTypeHost, 0, same, same};
        }
    });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device,
                                 cudaStream_t stream) {
    return hint_about_managed(__func__, pointer, bytes, device, stream);
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation location,
                                 unsigned /*flags*/, cudaStream_t stream) {
    const int device = location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
    return hint_about_managed(__func__, pointer, bytes, device, stream);
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise, int) {
    return hint_about_managed(__func__, pointer, bytes, 0, nullptr);
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise, cudaMemLocation) {
    return hint_about_managed(__func__, pointer, bytes, 0, nullptr);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes, unsigned) {
    return hint_about_managed(__func__, pointer, bytes, 0, stream);
}
