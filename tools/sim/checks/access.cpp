#include "sim/checks/access.hpp"

#include "sim/checks/async_copies.hpp"
#include "sim/checks/bounds.hpp"
#include "sim/checks/interleaving.hpp"
#include "sim/checks/origins.hpp"
#include "sim/checks/queued_work.hpp"
#include "sim/checks/races.hpp"
#include "sim/checks/recording.hpp"
#include "sim/checks/statistics.hpp"
#include "sim/checks/unwritten.hpp"

namespace sim {
namespace {

/// Prepares a region for the launch, the first time that it touches it.
[[gnu::noinline]] void first_touch(Thread& thread, Region& region) {
    Launch& launch = *thread.launch;
    RegionUse& use = region_uses[region];
    use.launch = launch.serial;
    use.launch_writes = false;
    launch.touched.push_back(&region);
    open_region(region);
    use.has_hazards = find_hazards(launch, region);
    use.has_limits = is_limited_by_parameters(launch, region);
    use.can_be_quick = !region.freed && !use.has_hazards && !is_counting && !is_recording &&
                       !is_given_in_parts(launch, region);
    if (region.home == Home::Shared && !region.is_dynamic_shared) check_shared_size(thread, region);
}

/// Marks a shared variable unwritten for a block that has not touched it yet. Its bytes stay,
/// because g++ calls the hook for `tile[i] = make_float4(...)` only after the store.
void claim_shared_memory(const Block& block, Region& region) {
    Shadow& shadow = region_uses[region].shadow;
    region.owner = block.serial;
    if (shadow.written == nullptr) shadow = make_shadow(region.size);
    set_written(shadow, 0, region.size, false);
}

}  // namespace

void check_device_access(Access access) {
    if (!access.thread->launch->is_checked()) return;
    Region* found = region_near(access.address);
    const InRuntime in_runtime;
    if (is_recording) record_access(access);
    if (found == nullptr && (found = check_stray_access(access)) == nullptr) return;
    Region& region = *found;
    RegionUse& use = region_uses[region];
    Thread& thread = *access.thread;
    const std::uint32_t launch = thread.launch->serial;
    const bool writes = access.writes();

    thread.fuel -= kStepsInAnAccess;
    if (writes && has_undecided_write) decide_write();
    if (use.launch != launch) first_touch(thread, region);
    if (!region.holds(access.address, access.size) || region.freed)
        return report_outside(region, access);
    if (use.has_limits && !check_parameter(region, access)) return;
    if (writes && region.home == Home::Constant) report_constant_write(region, access);
    use.launch_writes |= writes;
    if (writes) repeated_reads.forget_all();
    if (is_following && writes && region.home != Home::Shared) {
        follow_write(access);
    } else if (use.can_be_quick) {
        use.quick_launch[writes] = launch;
    }

    note_signals(region, access);
    if (region.home == Home::Shared && region.owner != thread.block->serial) {
        claim_shared_memory(*thread.block, region);
    }
    if (is_counting) count_access(region, access);
    if (use.has_hazards) check_against_copies(region, access);
    if (has_async_copies) check_against_async_copies(region, access);
    const bool conflicts = check_races(region, access);
    track_written(region, access);
    if (conflicts) lose_update(region, access);
    if (is_recording) record_value(access);
}

void skip_access(const Thread& thread, Caller caller) {
    if (is_counting) count_skip(thread, caller);
    if (is_recording) record_skip(thread, caller);
}

unsigned forms_for(AccessFlags own, AccessFlags other) {
    using namespace findings;
    const auto when = [](AccessFlags flags, AccessFlag flag, When then) {
        return (flags & flag) != 0 ? then : Always;
    };
    return when(own, Writes, IfWrite) | when(own, IsAtomic, IfAtomic) |
           when(own, Unhooked, IfUnknown) | when(other, Writes, IfOtherWrite) |
           when(other, IsAtomic, IfOtherAtomic);
}

}  // namespace sim
