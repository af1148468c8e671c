// Functions that are called on the side that they were not declared for.
#include "sim/cuda/runtime/front_end.hpp"
#include "sim/engine/scheduler.hpp"

namespace cudasim {
namespace {

/// The calls that led to the function which has the check at `site`, less that function.
Backtrace callers_of(Site site) {
    Backtrace trace = backtrace_here();
    while (trace.size() > 1 && trace.front() != site) trace.erase(trace.begin());
    trace.erase(trace.begin());
    return trace;
}

}  // namespace

void only_on_host(const char* name, bool is_own_function) {
    if (mode != Mode::Device) return;
    const InRuntime in_runtime;
    const Site site = SIM_CALLER.site;
    Thread& thread = *running_thread;
    Draft draft = thread_draft(Kind::WrongSpace, thread, {},
                               (is_own_function ? say::kOwnHostFunction : say::kHostOnly)(
                                   {{"thread", thread_name(thread)}, {"name", name}}));
    if (is_own_function) draft.backtrace = callers_of(site);
    draft.notes = {{{site}, say::kDefinedHere}};
    publish(draft);
    stop_launch(thread);
}

void only_on_device(const char* name) {
    if (mode != Mode::Host) return;
    const Exclusive exclusive;
    const Site site = SIM_CALLER.site;
    const findings::MistakeKey key{Kind::WrongSpace, site};
    if (is_repeat(key)) return;
    publish(key, {Kind::WrongSpace,
                  callers_of(site),
                  say::kDeviceOnly({{"name", name}}),
                  {},
                  {{{site}, say::kDefinedHere}}});
}

}  // namespace cudasim
