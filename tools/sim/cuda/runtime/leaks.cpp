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

/// Where each was created.
struct LiveHandles : std::map<std::pair<Handle, std::uintptr_t>, Backtrace> {};

void warn_of_leak(const Backtrace& made_at, const Message& message) {
    publish({.kind = Kind::Leak,
             .backtrace = made_at,
             .message = message,
             .severity = Severity::Warning});
}

void report_live_handles() {
    // In the order of the code, which unlike that of the handles is the same in every run.
    std::vector<std::pair<Backtrace, Handle>> live;
    for (const auto& [handle, made_at] : the<LiveHandles>())
        live.emplace_back(made_at, handle.first);
    std::sort(live.begin(), live.end());
    for (const auto& [made_at, kind] : live) {
        warn_of_leak(made_at, kind == Handle::OfStream
                                  ? say::kStreamLeak({{"call", "cudaStreamDestroy"}})
                              : kind == Handle::OfEvent
                                  ? say::kEventLeak({{"call", "cudaEventDestroy"}})
                                  : say::kTextureLeak({{"call", "cudaDestroyTextureObject"}}));
    }
}

}  // namespace

void note_created(Handle kind, std::uintptr_t handle) {
    the<LiveHandles>()[{kind, handle}] = backtrace_here();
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
