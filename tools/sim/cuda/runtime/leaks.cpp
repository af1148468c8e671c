#include "sim/cuda/runtime/leaks.hpp"

#include <algorithm>
#include <map>

#include "sim/cuda/runtime/front_end.hpp"

namespace cudasim {
namespace {

const char* call_that_frees(Home home) {
    switch (home) {
        case Home::Array: return "cudaFreeArray";

        case Home::Pinned: return "cudaFreeHost";
        case Home::Registered: return "cudaHostUnregister";
        default: return "cudaFree";
    }
}

struct LiveHandle {
    Backtrace made_at;
    Message if_leaked;
};
struct LiveHandles : std::map<std::pair<Handle, std::uintptr_t>, LiveHandle> {};

Message leak_message(Handle kind, const char* destroy) {
    switch (kind) {
        case Handle::OfStream: return say::kStreamLeak({{"call", "cudaStreamDestroy"}});
        case Handle::OfEvent: return say::kEventLeak({{"call", "cudaEventDestroy"}});
        case Handle::OfTexture: return say::kTextureLeak({{"call", "cudaDestroyTextureObject"}});
        default: return say::kHandleLeak({{"call", destroy}});
    }
}

void warn_of_leak(const Backtrace& made_at, const Message& message) {
    publish({.kind = Kind::Leak,
             .backtrace = made_at,
             .message = message,
             .severity = Severity::Warning});
}

void report_live_handles() {
    // In the order of the code, which unlike that of the handles is the same in every run.
    std::vector<LiveHandle> live;
    for (const auto& [handle, facts] : the<LiveHandles>()) live.push_back(facts);
    std::ranges::sort(live, {}, &LiveHandle::made_at);
    for (const LiveHandle& each : live) warn_of_leak(each.made_at, each.if_leaked);
}

}  // namespace

void note_created(Handle kind, std::uintptr_t handle, const char* destroy) {
    the<LiveHandles>()[{kind, handle}] = {backtrace_here(), leak_message(kind, destroy)};
}

void note_destroyed(Handle kind, std::uintptr_t handle) {
    the<LiveHandles>().erase({kind, handle});
}

void forget_handles() { the<LiveHandles>().clear(); }

void report_leaks() {
    for (const Region* region : all_regions()) {
        if (region->freed || region->is_variable || region->home == Home::Shared) continue;
        const findings::Template& sentence = region->home == Home::Registered
                                                 ? say::kNeverUnregistered
                                             : region->home == Home::Heap ? say::kHeapLeak
                                                                          : say::kNeverFreed;
        warn_of_leak(region->allocated_at, sentence({{"name", region_name(*region)},
                                                     {"bytes", region->size},
                                                     {"call", call_that_frees(region->home)}}));
    }
    report_live_handles();
}

}  // namespace cudasim
