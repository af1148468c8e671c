// Launches: their checks, and what happens around the engine.
#include <algorithm>

#include "sim/checks/crashes.hpp"
#include "sim/checks/queued_work.hpp"
#include "sim/engine/limits.hpp"
#include "sim/engine/queues.hpp"
#include "sim/engine/scheduler.hpp"
#include "sim/opencl/api/commands.hpp"
#include "sim/opencl/api/maps.hpp"
#include "sim/opencl/api/memory.hpp"
#include "sim/opencl/api/programs.hpp"
#include "sim/opencl/builtins/builtin.hpp"

namespace clsim {
namespace {

struct NdRange {
    cl_uint dimensions;
    Triple offset = {0, 0, 0};
    Triple global = {1, 1, 1};
    Triple local = {1, 1, 1};

    std::string text_of(const Triple& sizes) const { return coordinates(sizes.data(), dimensions); }
};

/// As a GPU's driver does, it makes large groups.
Triple choose_local_size(const KernelCode& code, const Triple& global) {
    if (code.required_size[0] != 0) return code.required_size;
    Triple local = {};
    std::size_t room = 256;
    for (std::size_t axis = 0; axis < local.size(); ++axis) {
        local[axis] = room;
        while (global[axis] % local[axis] != 0) --local[axis];
        room /= local[axis];
    }
    return local;
}

void check_range(const Call& call, const KernelCode& code, const NdRange& range) {
    // More than this comes from a size that has wrapped around.
    constexpr double kMostGroups = 1 << 26;
    const findings::Field global{"global", range.text_of(range.global)};
    const findings::Field local{"local", range.text_of(range.local)};
    const findings::Field limit{"limit", limits::kThreadsPerBlock};
    double groups = 1;
    for (std::size_t axis = 0; axis < range.local.size(); ++axis) {
        if (range.global[axis] == 0) call.fail(CL_INVALID_GLOBAL_WORK_SIZE, say::kGlobalSizeIsZero);
        call.check(range.offset[axis] <= SIZE_MAX - range.global[axis], "global_work_offset",
                   CL_INVALID_GLOBAL_OFFSET);
        if (range.local[axis] == 0) call.fail(CL_INVALID_WORK_GROUP_SIZE, say::kLocalSizeIsZero);
        if (range.global[axis] % range.local[axis] != 0)
            call.refuse(CL_INVALID_WORK_GROUP_SIZE, say::kDoesNotDivide({local, global}));
        if (range.local[axis] > limits::kThreadsPerBlock)
            call.refuse(CL_INVALID_WORK_ITEM_SIZE, say::kGroupTooLarge({local, limit}));
        groups *= static_cast<double>(range.global[axis]) / static_cast<double>(range.local[axis]);
    }
    if (range.local[0] * range.local[1] * range.local[2] > limits::kThreadsPerBlock)
        call.refuse(CL_INVALID_WORK_GROUP_SIZE, say::kGroupTooLarge({local, limit}));
    if (code.required_size[0] != 0 && range.local != code.required_size) {
        call.refuse(CL_INVALID_WORK_GROUP_SIZE,
                    say::kNotRequiredSize(
                        {local, {"required", coordinates(code.required_size.data(), 3)}}));
    }
    if (groups > kMostGroups)
        call.fail(CL_INVALID_GLOBAL_WORK_SIZE, say::kGlobalSizeTooLarge({global}));
}

/// Returns the buffers and images.
std::vector<cl_mem> check_arguments(Call& call, const _cl_kernel& kernel) {
    std::vector<cl_mem> memories;
    for (std::size_t index = 0; index < kernel.arguments.size(); ++index) {
        const _cl_kernel::Argument& argument = kernel.arguments[index];
        if (!argument.is_set)
            call.fail(CL_INVALID_KERNEL_ARGS, say::kNotSet({{"argument", kernel.role_of(index)}}));
        if (argument.memory == nullptr) continue;
        check_still_lent(call,
                         call.use(memories.emplace_back(argument.memory), kernel.role_of(index)));
        if (kernel.code.parameters[index].space == ir::Constant &&
            argument.memory->size > limits::kConstantMemory) {
            call.fail(CL_OUT_OF_RESOURCES,
                      say::kConstantTooLarge({{"argument", kernel.role_of(index)},
                                              {"bytes", argument.memory->size},
                                              {"limit", limits::kConstantMemory}}));
        }
    }
    if (kernel.local_bytes() > limits::kSharedPerBlock) {
        call.fail(CL_OUT_OF_RESOURCES, say::kLocalTooLarge({{"kernel", kernel.code.name},
                                                            {"bytes", kernel.local_bytes()},
                                                            {"limit", limits::kSharedPerBlock}}));
    }
    return memories;
}

/// The region for the `index`th parameter of any kernel, if that is local memory.
Region& local_region(std::size_t index, std::size_t bytes) {
    Region*& region = the<std::map<std::size_t, Region*>>()[index];
    if (region == nullptr) region = allocate_region(Home::Shared, limits::kSharedPerBlock);
    if (region == nullptr) give_up(say::kOutOfMemory);
    region->is_dynamic_shared = true;
    resize_region(*region, bytes);
    return *region;
}

/// Tells the launch of an argument, and returns the value that the kernel is given.
std::string pass_argument(Launch& launch, std::size_t index, const KernelParameter& declared,
                          const _cl_kernel::Argument& argument) {
    if (declared.is_integer) {
        launch.integers.push_back(
            {declared.name,
             static_cast<long long>(load_integer(argument.value.data(), declared.size, false))});
    }
    if (!argument.value.empty()) return argument.value;
    Parameter given{0, declared.name, declared.element, declared.is_struct, declared.numbers};
    const _cl_mem* memory = argument.memory;
    if (declared.kind == KernelParameter::Local) {
        given.pointer = local_region(index, argument.local_bytes).base;
        launch.dynamic_shared_bytes += argument.local_bytes;
    } else if (memory != nullptr) {
        given.pointer = memory->start();
        given.size = memory->size == memory->region->size ? 0 : memory->size;
        given.may_read = (memory->flags & CL_MEM_WRITE_ONLY) == 0;
        given.may_write = (memory->flags & CL_MEM_READ_ONLY) == 0;
        given.plain_element = declared.plain_size;
        if (memory->image) {
            given.element = memory->image->pixel_size;
            given.numbers = channel_numbers(memory->image->format);
        }
        // Later findings about the host's commands use these.
        memory->region->name = declared.name;
        memory->region->variable = {nullptr, memory->region->size, given.element, 0,
                                    true,    given.is_struct};
    }
    launch.parameters.push_back(given);
    const Address value = memory != nullptr && memory->image
                              ? reinterpret_cast<Address>(&*memory->image)
                              : given.pointer;
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// Copies what the kernel changed to the host's array, which the host must not read yet.
void return_to_lender(const _cl_mem& memory, const Backtrace& launched_at) {
    const std::span device(reinterpret_cast<const char*>(memory.start()), memory.size);
    char* const host = reinterpret_cast<char*>(memory.lent.begin + memory.offset);
    const std::size_t first =
        std::mismatch(device.begin(), device.end(), host).first - device.begin();
    std::size_t end = device.size();
    while (end > first && device[end - 1] == host[end - 1]) --end;
    if (end == first) return;
    std::memcpy(host + first, &device[first], end - first);
    watch_stale(host_range(host + first, end - first), launched_at);
}

void run_kernel(const _cl_kernel& kernel, const NdRange& range, const std::vector<cl_mem>& memories,
                const Transfer& command) {
    Launch launch;
    launch.name = kernel.code.name;
    launch.run = kernel.code.run;
    launch.run_unchecked = kernel.code.run_unchecked;
    launch.work = command.work;
    launch.queued_at = command.queued_at;
    launch.dimensions = range.dimensions;
    launch.earlier_blocks_run = false;
    std::copy(range.offset.begin(), range.offset.end(), launch.offset);
    const auto groups = [&](int axis) {
        return static_cast<unsigned>(range.global[axis] / range.local[axis]);
    };
    const auto items = [&](int axis) { return static_cast<unsigned>(range.local[axis]); };
    launch.grid = {groups(0), groups(1), groups(2)};
    launch.block = {items(0), items(1), items(2)};

    struct alignas(kValueAlignment) Room {
        char bytes[kValueAlignment];
    };
    std::vector<Room> room(kernel.code.values_size / kValueAlignment);
    char* const values = reinterpret_cast<char*>(room.data());
    for (std::size_t index = 0; index < kernel.arguments.size(); ++index) {
        const KernelParameter& declared = kernel.code.parameters[index];
        pass_argument(launch, index, declared, kernel.arguments[index])
            .copy(values + declared.offset, declared.size);
    }
    launch.closure = &values;
    launch.closure_size = sizeof values;

    for (cl_mem memory : memories) {
        if (memory->is_lent())
            std::memcpy(reinterpret_cast<void*>(memory->start()),
                        reinterpret_cast<void*>(memory->lent.begin + memory->offset), memory->size);
    }
    run_launch(launch);
    // Each later launch would take as long to find the same loop.
    if (launch.fault == Fault::Timeout) stop_program();
    time_launch(launch);
    for (cl_mem memory : memories) {
        const Region& region = *memory->region;
        check_not_mapped(region, command, [&](const Rows& mapped, bool reads_too) {
            return has_touched(launch, region, mapped, reads_too);
        });
        if (memory->is_lent()) return_to_lender(*memory, command.queued_at);
    }
}

cl_int enqueue_kernel(const char* name, cl_command_type type, const Queueing& queueing,
                      cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
                      const std::size_t* global, const std::size_t* local) {
    return api_call(name, [&](Call& call) {
        call.use(kernel);
        call.check_same_context(call.use(queueing.queue), *kernel);
        call.check(dimensions >= 1 && dimensions <= 3, "work_dim", CL_INVALID_WORK_DIMENSION);
        call.check(global != nullptr, "global_work_size", CL_INVALID_GLOBAL_WORK_SIZE);
        const std::vector<cl_mem> memories = check_arguments(call, *kernel);
        NdRange range{dimensions};
        std::copy_n(global, dimensions, range.global.begin());
        if (offset != nullptr) std::copy_n(offset, dimensions, range.offset.begin());
        if (local != nullptr) std::copy_n(local, dimensions, range.local.begin());
        if (local == nullptr) range.local = choose_local_size(kernel->code, range.global);
        check_range(call, kernel->code, range);
        // A user event may hold the launch while the program sets other arguments.
        const auto run = [range, memories, as_queued = *kernel](const Transfer& command) {
            run_kernel(as_queued, range, memories, command);
        };
        submit(call, queueing,
               {type,
                WorkKind::Kernel,
                {.what = say::kLaunchOf({{"kernel", kernel->code.name}})},
                memories,
                run});
    });
}

}  // namespace
}  // namespace clsim

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint count, const cl_event* list, cl_event* event) {
    return clsim::enqueue_kernel(__func__, CL_COMMAND_NDRANGE_KERNEL, {queue, count, list, event},
                                 kernel, dimensions, offset, global, local);
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* list,
                     cl_event* event) {
    const size_t one = 1;
    return clsim::enqueue_kernel(__func__, CL_COMMAND_TASK, {queue, count, list, event}, kernel, 1,
                                 nullptr, &one, &one);
}
