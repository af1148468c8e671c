// Functions that are called on the side that they were not declared for.
#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/report/reporting.hpp"

namespace cudasim {
namespace {

/// The calls that led to the function which has the check at `site`, less that function.
Trace callers_of(Site site) {
    Trace trace = trace_here();
    while (trace.size() > 1 && trace.front() != site) trace.erase(trace.begin());
    trace.erase(trace.begin());
    return trace;
}

}  // namespace

void only_on_host(const char* name, bool is_own_function) {
    if (mode != Mode::Device) return;
    const InRuntime in_runtime;
    const Site site = CUDASIM_CALLER.site;
    publish({Kind::WrongSpace,
             is_own_function ? callers_of(site) : trace_here(),
             text("%s uses %s, which exists only on the host", thread_name(*current).c_str(), name),
             is_own_function ? "nvcc refuses to build this. Declare the function __device__, or "
                               "__host__ __device__ if both sides call it."
                             : "nvcc refuses to build this. In a kernel, print with printf, and "
                               "take random numbers from an array that the host has filled.",
             {{{site}, "defined here"}},
             launch_context(current->block)});
    stop_launch(cudaSuccess);
}

void only_on_device(const char* name) {
    if (mode != Mode::Host) return;
    const Exclusive exclusive;
    const Site site = CUDASIM_CALLER.site;
    const findings::MistakeKey key{Kind::WrongSpace, site};
    if (is_repeat(key)) return;
    publish(key, {Kind::WrongSpace,
                  callers_of(site),
                  text("the host calls %s, which is a __device__ function", name),
                  "nvcc refuses to build this. Declare the function __host__ __device__.",
                  {{{site}, "defined here"}}});
}

}  // namespace cudasim
