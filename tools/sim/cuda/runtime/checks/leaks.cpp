#include "sim/cuda/runtime/checks/leaks.hpp"

#include <algorithm>
#include <map>

#include "sim/cuda/runtime/report/reporting.hpp"

namespace cudasim {
namespace {

const char* call_that_frees(Home home) {
    switch (home) {
        case Home::Array: return "cudaFreeArray";
        case Home::Heap: return "free or delete, in a kernel,";
        case Home::Pinned: return "cudaFreeHost";
        case Home::Registered: return "cudaHostUnregister";
        default: return "cudaFree";
    }
}

/// Where each was created.
struct LiveHandles : std::map<std::pair<Handle, std::uintptr_t>, Trace> {};

void warn_of_leak(const Trace& made_at, const std::string& message, const char* call) {
    Draft draft{Kind::Leak, made_at, message,
                text("A program that does this again and again runs out of memory. Call %s when it "
                     "is no longer needed.",
                     call)};
    draft.severity = Severity::Warning;
    publish(draft);
}

void report_live_handles() {
    constexpr const char* words[][2] = {{"stream", "cudaStreamDestroy"},
                                        {"event", "cudaEventDestroy"},
                                        {"texture object", "cudaDestroyTextureObject"}};
    // In the order of the code, which unlike that of the handles is the same in every run.
    std::vector<std::pair<Trace, Handle>> live;
    for (const auto& [handle, made_at] : the<LiveHandles>())
        live.emplace_back(made_at, handle.first);
    std::sort(live.begin(), live.end());
    for (const auto& [made_at, kind] : live) {
        const auto [name, call] = words[static_cast<int>(kind)];
        warn_of_leak(made_at, text("this %s is never destroyed", name), call);
    }
}

}  // namespace

void note_created(Handle kind, std::uintptr_t handle) {
    the<LiveHandles>()[{kind, handle}] = trace_here();
}

void note_destroyed(Handle kind, std::uintptr_t handle) {
    the<LiveHandles>().erase({kind, handle});
}

void forget_handles() { the<LiveHandles>().clear(); }

void report_leaks() {
    for (const Region* region : all_regions()) {
        if (region->freed || region->is_variable || region->home == Home::Shared) continue;
        warn_of_leak(region->allocated_at,
                     text("%s (%zu bytes) is never %s", region_name(*region).c_str(), region->size,
                          region->home == Home::Registered ? "unregistered" : "freed"),
                     call_that_frees(region->home));
    }
    report_live_handles();
}

}  // namespace cudasim
