#include "sim/cuda/runtime/front_end.hpp"

#include <map>

#include "sim/checks/crashes.hpp"
#include "sim/checks/device_output.hpp"
#include "sim/checks/front_end.hpp"
#include "sim/checks/host_clock.hpp"
#include "sim/checks/queued_work.hpp"
#include "sim/cuda/runtime/host_access.hpp"
#include "sim/cuda/runtime/leaks.hpp"
#include "sim/cuda/runtime/managed_access.hpp"
#include "sim/engine/limits.hpp"

namespace cudasim {
namespace {

findings::Place own_place(const support::SourcePosition& position) {
    for (const char* ours :
         {"/cudasim/include/", "/tools/sim/", "/tools/findings/", "/tools/support/"}) {
        if (position.file.find(ours) != std::string::npos) return {};
    }
    return {position.file, position.line};
}

/// Code with no hooks has touched device memory, such as printf with a %s.
bool explain_host_fault(Address address, void* /*signal_context*/) {
    Region* region = region_near(address);
    if (region == nullptr || region->open) return false;
    const InRuntime in_runtime;
    report_host_touch(*region, address, Unhooked);
    return true;
}

void report_loose_ends(bool is_orderly) {
    report_guess();
    if (!is_orderly || results_are_spoiled) return;
    report_lost_output();
    report_early_reading();
    report_managed_access();
    report_leaks();
}

}  // namespace

extern "C" [[gnu::constructor(101)]] void cudasim_start() { watch_for_the_end(); }

Message memory_name(const Region& region) {
    switch (region.home) {
        case Home::Array: return say::kArrayMemory;
        case Home::Symbol: return say::kSymbolMemory;
        case Home::Constant: return say::kConstantMemory;
        case Home::Shared: return say::kSharedMemory;
        case Home::Managed: return say::kManagedMemory;
        case Home::Pinned: return say::kPinnedMemory;
        case Home::Registered: return say::kRegisteredMemory;
        default: return say::kDeviceMemory;
    }
}

Region& dynamic_shared_region() {
    static Region& region = *allocate_region(Home::Shared, limits::kSharedPerBlockOptIn);
    region.is_dynamic_shared = true;
    return region;
}

RegionFacts& facts_of(const Region& region) {
    return the<std::map<const Region*, RegionFacts>>()[&region];
}

}  // namespace cudasim

constinit const sim::FrontEnd sim::kFrontEnd = {.api = findings::Api::Cuda,
                                                .volatile_is_a_signal = true,
                                                .blames_the_launch = false,
                                                .steps_at_branches = false,
                                                .place_of = cudasim::own_place,
                                                .explain_fault = cudasim::explain_host_fault,
                                                .program_ends = cudasim::report_loose_ends};
