// The commonest access by far is a plain, aligned word that nothing is wrong with. This does for it
// what check_device_access would, in a few instructions, and declines all others untouched.
#pragma once

#include "sim/checks/interleaving.hpp"
#include "sim/checks/races.hpp"

namespace sim {

template <bool writes>
[[gnu::always_inline]] inline bool try_quick_access(Thread& thread, Address address, Site site) {
    const Region* region = region_near(address);
    if (region == nullptr) return false;
    Launch& launch = *thread.launch;
    const RegionUse& use = region_uses[*region];
    if (use.quick_launch[writes] != launch.serial) return false;
    const std::size_t offset = address - region->base;
    const bool shared = region->home == Home::Shared;
    if (offset >= (region->size & ~std::size_t{3}) || offset % 4 != 0) return false;
    if (shared && region->owner != thread.block->serial) return false;
    if (writes && (has_undecided_write || habits[thread].did_swap)) return false;

    const Chunk& chunk = use.shadow.chunks[offset / Chunk::kBytes];
    const std::size_t cell = offset % Chunk::kBytes / 4;
    Record* plane = chunk.planes[writes ? LastWrite : FirstRead];
    if (plane == nullptr || chunk.by_byte || chunk.planes[FirstAtomic] != nullptr) return false;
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
    } else if (chunk.planes[SecondRead] != nullptr) {
        keep_second(plane[cell], chunk.planes[SecondRead][cell], record, thread, shared);
    } else {
        return false;
    }
    if (!writes) habits[thread].remember_read(address, site);
    thread.fuel -= kStepsInAnAccess;
    return true;
}

}  // namespace sim
