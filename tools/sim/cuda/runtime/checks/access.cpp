#include "sim/cuda/runtime/checks/access.hpp"

#include "sim/cuda/runtime/checks/ordering.hpp"
#include "sim/cuda/runtime/checks/races.hpp"
#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/core/shared_memory.hpp"
#include "sim/cuda/runtime/report/recording.hpp"
#include "sim/cuda/runtime/report/statistics.hpp"
#include "sim/cuda/runtime/report/suspicions.hpp"

namespace cudasim {
namespace {

void track_written(Region& region, const Access& access) {
    const std::size_t offset = access.address - region.base;
    const bool reads =
        (access.flags & (Writes | IsAtomic)) != Writes && (access.flags & IgnoresOld) == 0;
    const bool writes = (access.flags & Writes) != 0;
    if (access.size > 32) {
        if (reads) check_unwritten(region, access);
        if (writes) set_written(region.shadow, offset, access.size, true);
        return;
    }
    std::uint64_t bits = 0;
    __builtin_memcpy(&bits, region.shadow.written + offset / 8, sizeof bits);
    const std::uint64_t wanted = ((std::uint64_t{1} << access.size) - 1) << offset % 8;
    if ((bits & wanted) == wanted) return;
    if (reads) check_unwritten(region, access);
    bits |= wanted;
    if (writes) __builtin_memcpy(region.shadow.written + offset / 8, &bits, sizeof bits);
}

/// Atomic and volatile accesses carry what fences publish.
void signal_through(Thread& thread, Region& region, Access& access) {
    const bool shared = region.home == Home::Shared;
    const bool writes = (access.flags & Writes) != 0;
    const bool atomic = (access.flags & IsAtomic) != 0;
    if (!writes) note_poll(thread, access);
    if (writes && has_fenced(thread)) {
        access.flags |= Fenced;
        release(thread, access.address, shared);
    }
    if ((atomic || !writes) && running->has_channels) acquire(thread, access.address, shared);
    if (atomic && !shared) thread.block->last_atomic = access.address;
    running->changes += writes && !atomic;
}

/// Between the read and the write of a racing `+=` other threads run, so updates are really lost.
void lose_update(Thread& thread, const Region& region) {
    constexpr unsigned most = 4;
    constexpr std::size_t blocks_to_lose_updates = 4;
    // If the read did not race, the write is still to be judged by the value that it leaves.
    if (thread.lost_updates >= most || !is_known_race(region)) return;
    ++thread.lost_updates;
    running->has_undecided_write = false;
    wait_for_blocks(blocks_to_lose_updates);
}

}  // namespace

void check_device_access(Access&& access) {
    Region* found = region_near(access.address);

    const InRuntime in_runtime;
    if (running->recording &&
        (current->block->recorded_paths != nullptr || (access.flags & Writes) != 0)) {
        record_access(access);
    }
    if (found == nullptr && (found = check_stray_access(access)) == nullptr) return;
    Region& region = *found;
    Thread& thread = *current;
    thread.fuel -= steps_in_an_access;
    const bool writes = (access.flags & Writes) != 0;
    if (writes && running->has_undecided_write) decide_write();
    if (region.launch != running->serial) first_touch(region);
    if (!region.holds(access.address, access.size) || region.freed) {
        return report_outside(region, access);
    }
    if (writes) {
        if (region.home == Home::Constant) report_constant_write(region, access);
        region.launch_writes = true;
        // A fence and then a plain store is how many programs open a lock.
        if (thread.did_swap && thread.block->last_atomic == access.address && has_fenced(thread)) {
            access.flags |= IsVolatile;
        }
    }
    if ((access.flags & (IsAtomic | IsVolatile)) != 0) {
        signal_through(thread, region, access);
    } else if (!writes) {
        remember_read(thread, access.address, access.caller.site);
    }
    if (region.home == Home::Shared && region.owner != thread.block->serial) {
        claim_shared_memory(*thread.block, region);
    }
    if (running->counting) count_access(thread, region, access);
    if (!region.hazards.empty()) check_against_copies(region, access);
    const bool conflicts = check_races(thread, region, access);
    track_written(region, access);
    if (conflicts && (access.flags & (Writes | IsAtomic | IsVolatile)) == Writes &&
        recent_read(thread, access.address) != nullptr) {
        lose_update(thread, region);
    }
}

void check_local_access(const Access& access) {
    for (const LocalVariable* local = current->locals; local != nullptr; local = local->outer) {
        const std::size_t offset = access.address - reinterpret_cast<Address>(local->data);
        const std::size_t size = local->variable.size;
        if (offset + local->margin >= size + 2 * local->margin) continue;
        if (offset >= size || access.size > size - offset) {
            report_outside_local(*local, access);
        } else if ((access.flags & Writes) == 0 && is_poisoned(access.address, access.size)) {
            report_unwritten_local(*local, access);
        }
        return;
    }
}

bool enter_local(LocalVariable& local, const void* initial) {
    if (mode != Mode::Device) return false;
    const InRuntime in_runtime;
    if (initial != nullptr) {
        __builtin_memcpy(local.data, initial, local.variable.size);
    } else {
        fill_with_poison(reinterpret_cast<Address>(local.data), local.variable.size);
    }
    local.outer = std::exchange(current->locals, &local);
    return true;
}

void leave_local(LocalVariable& local) { current->locals = local.outer; }

void read_by_value(const void* address, std::size_t size) {
    check_access(address, size, 0, CUDASIM_CALLER);
}

}  // namespace cudasim
