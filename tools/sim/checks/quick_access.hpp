// The commonest access by far is a plain, aligned word that nothing is wrong with. This does for it
// what check_device_access would, in a few instructions, and declines all others untouched.
#pragma once

#include "sim/checks/interleaving.hpp"
#include "sim/checks/races.hpp"

namespace sim {

[[gnu::always_inline]] inline bool try_repeated_read(Thread& thread, Address address, Site site) {
    if (!repeated_reads.has(address, thread)) [[unlikely]]
        return false;
    // Such a read says nothing of its thread, unless that has run so long that it may be spinning.
    if (thread.steps > kTimeSlice) [[unlikely]]
        habits[thread].remember_read(address, site);
    thread.fuel -= kStepsInAnAccess;
    return true;
}

template <bool writes, bool shared>
[[gnu::always_inline]] inline bool try_quick_access_in(const Region* region, Thread& thread,
                                                       Address address, Site site) {
    Launch& launch = *thread.launch;
    const RegionUse& use = region_uses[*region];
    if (use.quick_launch[writes] != launch.serial) return false;
    const std::size_t offset = address - region->base;
    if (offset >= (region->size & ~std::size_t{3}) || offset % 4 != 0) return false;
    if (shared && region->owner != thread.block->serial) return false;
    if (writes && (has_undecided_write || habits[thread].did_swap)) return false;

    const Chunk& chunk = use.shadow.chunks[offset / Chunk::kBytes];
    const std::size_t cell = offset % Chunk::kBytes / 4;
    Record* plane = chunk.planes[writes ? LastWrite : FirstRead];
    if (plane == nullptr || chunk.by_byte || chunk.planes[FirstAtomic] != nullptr) return false;
    if constexpr (!shared) {
        // The next threads most likely use the next words, whose records are seldom in the cache.
        constexpr std::size_t kAhead = 8;
        __builtin_prefetch(plane + cell + kAhead / 2);
        __builtin_prefetch(plane + cell + kAhead);
        if (const Record* second = chunk.planes[SecondRead])
            __builtin_prefetch(second + cell + kAhead);
    }
    const auto is_clear = [&](Plane other) __attribute__((always_inline)) {
        return chunk.planes[other] == nullptr ||
               is_plainly_before(chunk.planes[other][cell], thread, shared);
    };
    if (!is_clear(LastWrite)) return false;
    std::uint8_t& written = use.shadow.written[offset / 8];
    const unsigned bits = 0xfU << offset % 8;
    if (writes) {
        if (!is_clear(FirstRead) || !is_clear(SecondRead)) return false;
        written |= bits;
    } else if ((written & bits) != bits) {
        return false;
    }

    const Record record = record_of(thread, site, writes ? Writes : 0);
    if (writes || is_clear(FirstRead)) {
        launch.progress += !shared && plane[cell].block < launch.first_block;
        plane[cell] = record;
        if (writes) repeated_reads.forget(address);
    } else if (chunk.planes[SecondRead] != nullptr) {
        keep_second(plane[cell], chunk.planes[SecondRead][cell], record, thread, shared);
        const Record* write = chunk.planes[LastWrite];
        const Record& first = plane[cell];
        const bool is_own = first.block == record.block;
        if ((write == nullptr || is_before_block(write[cell], thread, shared)) &&
            (!is_own || first.time == record.time))
            repeated_reads.add(address, thread,
                               !is_own || first.thread / kWarpSize != thread.warp());
    } else {
        return false;
    }
    if (!writes) habits[thread].remember_read(address, site);
    thread.fuel -= kStepsInAnAccess;
    return true;
}

template <bool writes>
[[gnu::always_inline]] inline bool try_quick_access(Thread& thread, Address address, Site site) {
    const Region* region = region_near(address);
    if (region == nullptr) return false;
    return region->home == Home::Shared
               ? try_quick_access_in<writes, true>(region, thread, address, site)
               : try_quick_access_in<writes, false>(region, thread, address, site);
}

}  // namespace sim
