// Launches: their checks, and what happens around the scheduler.
#include <unwind.h>

#include <algorithm>

#include "sim/cuda/runtime/api/kernels.hpp"
#include "sim/cuda/runtime/checks/ordering.hpp"
#include "sim/cuda/runtime/checks/queued_work.hpp"
#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/core/shared_memory.hpp"
#include "sim/cuda/runtime/core/watchdog.hpp"
#include "sim/cuda/runtime/report/recording.hpp"
#include "sim/cuda/runtime/report/statistics.hpp"
#include "sim/cuda/runtime/report/suspicions.hpp"

namespace cudasim {
namespace {

constinit thread_local Configuration* next_configuration = nullptr;

template <class T>
std::vector<T>& next_parameters() {
    static thread_local std::vector<T>& parameters = *new std::vector<T>;
    return parameters;
}

/// The calls that led to a launch, less the kernel's own function, which only starts it.
Trace launch_trace(Address in_kernel) {
    Trace trace = trace_here();
    const auto kernel_frame = std::find(trace.begin(), trace.end(), in_kernel);
    if (kernel_frame != trace.end()) trace.erase(trace.begin(), kernel_frame + 1);
    return trace;
}

void check_shape(const Call& call, const Configuration& shape, const KernelFacts& facts) {
    const dim3 grid = shape.grid;
    const dim3 block = shape.block;
    const std::uint64_t threads = std::uint64_t{block.x} * block.y * block.z;
    const std::uint64_t blocks = std::uint64_t{grid.x} * grid.y * grid.z;
    const auto refuse = [&](const std::string& problem, const char* advice,
                            cudaError_t error = cudaErrorInvalidValue) {
        call.refuse(error, problem, std::string("The kernel does not run at all. ") + advice);
    };
    if (blocks == 0 || threads == 0) {
        refuse(blocks == 0 ? "has no blocks" : "has no threads",
               "Round the number of blocks up, and launch nothing if there is no work.");
    }
    if (threads > limits::threads_per_block || block.z > limits::block_depth) {
        refuse(block.z > limits::block_depth
                   ? text("has blocks %u deep, and the limit is %u", block.z, limits::block_depth)
                   : text("has %lu threads in a block, and the limit is %u", threads,
                          limits::threads_per_block),
               "Use more blocks, of fewer threads. The number of blocks comes first.");
    }
    if (grid.x > limits::grid_width || grid.y > limits::grid_height ||
        grid.z > limits::grid_height) {
        refuse("has a grid that is too large", "A grid is at most 2147483647 by 65535 by 65535.");
    }
    if (threads > facts.most_threads) {
        refuse(text("has %lu threads in a block, but its __launch_bounds__ allow %u", threads,
                    facts.most_threads),
               "Make the two agree.");
    }
    if (shape.shared_bytes > facts.most_dynamic_shared()) {
        refuse(text("asks for %zu bytes of shared memory, and the limit is %zu", shape.shared_bytes,
                    facts.most_dynamic_shared()),
               "The third argument is the bytes for one block, not for the whole grid.");
    }
    const std::uint64_t resident = std::uint64_t{limits::multiprocessors} *
                                   resident_blocks(facts, threads, shape.shared_bytes);
    if (shape.cooperative && blocks > resident) {
        refuse(text("has %lu blocks, but only %lu can run at once", blocks, resident),
               "Size a cooperative grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor.",
               cudaErrorCooperativeLaunchTooLarge);
    }
}

/// The parameters also show what an allocation holds, which later findings use.
void learn_from_parameters(const Call& call, const Launch& launch) {
    for (const Parameter& parameter : launch.parameters) {
        Region* region = find_region(parameter.pointer);
        if (region == nullptr) continue;
        if (!region->is_variable) {
            if (region->name.empty()) region->name = parameter.name;
            region->variable = {nullptr, region->size, parameter.element,
                                0,       true,         parameter.is_struct};
        } else if (!region->host_can_touch() && !region->address_given) {
            call.complain(
                text("is given %s, which is %s", region->name.c_str(), memory_name(*region)),
                "On the host that name is not the variable's address. Use the variable "
                "in the kernel directly, or get its address with cudaGetSymbolAddress.",
                Kind::WrongSpace);
        }
    }
}

void run(Launch& launch, Stream& stream, Trace trace) {
    static std::uint32_t launches = 0;
    constexpr double latency = 3;
    constexpr double steps_in_a_microsecond = 400'000;
    launch.serial = ++launches;
    launch.first_block = next_block_serial;
    launch.work = enqueue(stream, WorkKind::Kernel);
    launch.unordered = unordered_launches(launch.work);
    launch.tracing = launch.counting = settings().stats;
    stream.launches.push_back(launch_history().size());
    launch_history().push_back({launch.first_block, launch.work, launch.kernel.name, launch.grid,
                                launch.block, std::move(trace)});
    if (has_faulted()) return;

    Region& dynamic_shared = dynamic_shared_region();
    if (dynamic_shared.size != launch.dynamic_shared_bytes) release_shadow(dynamic_shared.shadow);
    dynamic_shared.size = launch.dynamic_shared_bytes;
    running = &launch;
    if (settings().traced_launch) begin_recording(launch);
    reset_watchdog();
    const std::uint64_t blocks = run_blocks(launch);
    if (blocks < launch.block_count() && !launch.stopped) {
        writer().set_partial(text("%lu of %lu blocks", blocks, launch.block_count()));
    }
    settle_suspicions(Settle::Launch);
    const bool is_whole = !launch.stopped && blocks == launch.block_count();
    if (launch.recording) end_recording(is_whole);
    results_are_spoiled |= !is_whole;
    remember_kernel_uses(stream.queue());
    if (launch.has_channels) forget_channels();
    running = nullptr;

    if (launch.fault != cudaSuccess) set_fault(launch.work, launch.fault);
    if (launch.counting) count_launch(launch);
    set_duration(launch.work, WorkKind::Kernel,
                 latency + static_cast<double>(launch.steps) / steps_in_a_microsecond);
}

cudaError_t launch_by_address(const char* name, const void* kernel, Configuration& configuration,
                              void** arguments) {
    Invoker invoker = nullptr;
    configuration.used = true;
    const cudaError_t result = api_call(name, [&](Call& call) {
        invoker = facts_of(call, kernel).invoker;
        configuration.is_checked = !call.is_unchecked;
    });
    if (result != cudaSuccess) return result;
    configuration.used = false;
    invoker(kernel, arguments);
    return configuration.result;
}

}  // namespace

Configuration::Configuration(dim3 grid_size, dim3 block_size, std::size_t dynamic_shared_bytes,
                             cudaStream_t in_stream)
    : grid(grid_size),
      block(block_size),
      shared_bytes(dynamic_shared_bytes),
      stream(in_stream),
      outer(std::exchange(next_configuration, this)) {}

Configuration::~Configuration() {
    next_configuration = outer;
    if (used || std::uncaught_exceptions() != 0) return;
    const Exclusive exclusive;
    publish({Kind::Api, trace_here(), "a function that is not a kernel is launched",
             "nvcc refuses to build this. Declare the function __global__."});
}

void name_parameter(const void* pointer, const char* name, std::size_t element, bool is_struct) {
    const InRuntime in_runtime;
    next_parameters<Parameter>().push_back(
        {reinterpret_cast<Address>(pointer), name, element, is_struct});
}

void name_integer(const char* name, long long value) {
    const InRuntime in_runtime;
    next_parameters<IntegerParameter>().push_back({name, value});
}

void launch_kernel(const Kernel& kernel) {
    void* const return_address = __builtin_return_address(0);
    const bool from_kernel = mode == Mode::Device;
    const Exclusive exclusive;
    Launch launch;
    launch.kernel = kernel;
    launch.parameters.swap(next_parameters<Parameter>());
    launch.integers.swap(next_parameters<IntegerParameter>());
    KernelFacts& facts = facts_at(_Unwind_FindEnclosingFunction(return_address));
    if (kernel.most_threads > 0)
        facts.most_threads = std::min<unsigned>(kernel.most_threads, facts.most_threads);
    facts.static_shared = std::max(facts.static_shared, kernel.shared_bytes);
    Configuration* configuration = next_configuration;
    const bool is_configured =
        configuration != nullptr && !std::exchange(configuration->used, true);
    if (is_configured && configuration->is_probe) return;

    Trace trace = launch_trace(reinterpret_cast<Address>(return_address) - 1);
    if (!is_configured || from_kernel) {
        results_are_spoiled = true;
        return publish({Kind::Api, trace,
                        text("the kernel %s is called like an ordinary function", kernel.name),
                        "nvcc refuses to build this. Launch it from the host: kernel<<<blocks, "
                        "threads>>>(...)."});
    }
    const std::string name = launch_name(kernel.name, configuration->grid, configuration->block);
    configuration->result = api_call(name.c_str(), [&](Call& call) {
        call.is_unchecked = !configuration->is_checked;
        call.site = trace;
        check_shape(call, *configuration, facts);
        Stream& stream = call.stream(configuration->stream);
        forgive_handled_calls();
        launch.grid = configuration->grid;
        launch.block = configuration->block;
        launch.block_size = launch.block.x * launch.block.y * launch.block.z;
        launch.dynamic_shared_bytes = configuration->shared_bytes;
        launch.cooperative = configuration->cooperative;
        learn_from_parameters(call, launch);
        run(launch, stream, std::move(trace));
        facts.static_shared = std::max(facts.static_shared, launch.static_shared_bytes);
    });
}

}  // namespace cudasim

using namespace cudasim;

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
    Configuration configuration(grid, block, shared_bytes, stream);
    return launch_by_address(__func__, kernel, configuration, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
    Configuration configuration(grid, block, shared_bytes, stream);
    configuration.cooperative = true;
    return launch_by_address(__func__, kernel, configuration, arguments);
}
