// The host's own reads and writes of memory that CUDA allocated.
#include <csignal>

#include "sim/cuda/runtime/checks/access.hpp"
#include "sim/cuda/runtime/checks/queued_work.hpp"
#include "sim/cuda/runtime/checks/unwritten.hpp"
#include "sim/cuda/runtime/report/crashes.hpp"
#include "sim/cuda/runtime/report/reporting.hpp"

namespace cudasim {
namespace {

void report_host_overrun(const Region& region, const Access& access) {
    const findings::MistakeKey key{Kind::OutOfBounds, access.caller.site};
    if (is_repeat(key)) return;
    const Address first_outside =
        region.holds(access.address, 0) ? region.base + region.size : access.address;
    publish(key, {Kind::OutOfBounds,
                  trace_here(),
                  text("the host %s %s, outside its %zu bytes", verb_of(access.flags),
                       element_name(region, first_outside).c_str(), region.size),
                  "Check the index, and that the size was given in bytes.",
                  {{region.allocated_at, "allocated here"}}});
}

}  // namespace

void report_host_touch(Region& region, Address address, const char* verb) {
    const std::string what = text("the host %s %s", verb, element_name(region, address).c_str());
    const bool is_freed = region.freed && region.host_can_touch();
    const findings::MistakeKey key{is_freed ? Kind::UseAfterFree : Kind::WrongSpace,
                                   reinterpret_cast<Address>(&region)};
    results_are_spoiled = true;
    open_region(region);
    if (is_repeat(key)) return;
    if (is_freed) {
        return publish(key, {Kind::UseAfterFree,
                             trace_here(),
                             what + ", which is freed",
                             "Free the memory only after its last use.",
                             {{region.freed_at, "freed here"}}});
    }
    Draft draft{Kind::WrongSpace, trace_here(), what + ", which is " + memory_name(region),
                "The host sees only a stand-in for the variable. Use cudaMemcpyToSymbol and "
                "cudaMemcpyFromSymbol."};
    if (region.is_variable) return publish(key, draft);
    draft.advice =
        "Only kernels can use a device pointer; the host crashes on it. Copy the data "
        "with cudaMemcpy, and use the host's copy.";
    draft.notes = {{region.allocated_at, "allocated here"}};
    publish(key, draft);
    die(SIGSEGV);
}

void check_host_access(const Access& access) {
    Region* region = region_near(access.address);
    const bool writes = (access.flags & Writes) != 0;
    // Most accesses need no lock: they are inside host memory that no queued work is using.
    if (region != nullptr && region->host_can_touch() && !region->freed &&
        region->holds(access.address, access.size) && region->copies.empty() &&
        region->kernels.empty() &&
        (writes || region->home != Home::Managed || !is_poisoned(access.address, access.size))) {
        return;
    }
    const Exclusive exclusive;
    if ((region = find_region(access.address)) == nullptr) return;
    if (!region->host_can_touch() || region->freed) {
        return report_host_touch(*region, access.address, verb_of(access.flags));
    }
    const std::size_t offset = access.address - region->base;
    std::size_t size = access.size;
    if (!region->holds(access.address, size)) {
        if (region->home != Home::Registered) return report_host_overrun(*region, access);
        size = region->size - offset;
    }
    // A volatile read is the host watching a kernel's progress, on purpose.
    if ((access.flags & IsVolatile) != 0) return;
    check_against_queued(*region, {offset, size}, writes, host_function, "the host");
    if (!writes && region->home == Home::Managed) check_host_read(*region, access.address, size);
}

}  // namespace cudasim
