#include "sim/cuda/runtime/hooks/cache_hints.hpp"

#include "findings/sentences/cuda_rules.hpp"
#include "sim/checks/bounds.hpp"
#include "sim/checks/ordering.hpp"
#include "sim/checks/queued_work.hpp"
#include "sim/cuda/runtime/front_end.hpp"
#include "sim/engine/scheduler.hpp"

namespace cudasim {
namespace {

[[noreturn]] void report_not_global(const Access& access, const Message& message) {
    publish(access_draft(Kind::WrongSpace, access, message));
    stop_launch(*access.thread, Fault::AddressSpace);
}

void check_read_only(const Region& region, const Access& access) {
    const Launch& launch = *access.thread->launch;
    if (!region_uses[region].launch_writes || region.freed ||
        !region.holds(access.address, access.size) ||
        !has_touched(launch, region, {access.address - region.base, access.size}, false))
        return;
    const findings::MistakeKey key{Kind::WrongSpace, access.caller.site};
    if (is_repeat(key)) return;
    Draft draft = access_draft(
        Kind::WrongSpace, access,
        say::kReadOnlyLoadOfWritten({{"element", element_name(&launch, region, access.address)}}));
    draft.severity = Severity::Warning;
    publish(key, draft);
}

}  // namespace

void check_hint(const char* name, Hint hint, const volatile void* address, std::size_t size) {
    if (mode != Mode::Device) return;
    const InRuntime in_runtime;
    check_hint(name, hint,
               {running_thread, reinterpret_cast<Address>(address), size, 0, SIM_CALLER});
}

void check_hint(const char* name, Hint hint, const Access& access) {
    if (access.thread->has_on_stack(access.address))
        report_not_global(access, say::kHintOnLocal({{"call", name}}));
    const Region* region = region_near(access.address);
    if (region == nullptr) return;
    if (region->home == Home::Shared) {
        const Message element = element_name(access.thread->launch, *region, access.address);
        report_not_global(access, say::kHintOnShared({{"call", name}, {"element", element}}));
    }
    if (hint == Hint::ReadOnly) check_read_only(*region, access);
    // It does not use the multiprocessor's cache, so it needs no fence to see new data.
    if (hint == Hint::Uncached) order_later_reads(*access.thread, true);
}

}  // namespace cudasim
