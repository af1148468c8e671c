// The commonest access by far is a plain, aligned word that nothing is wrong with. This does for it
// what check_device_access would, in a few instructions, and declines all others untouched.
#pragma once

#include "sim/cuda/runtime/checks/ordering.hpp"
#include "sim/cuda/runtime/checks/races.hpp"

namespace cudasim {

template <bool writes>
[[gnu::always_inline]] inline bool try_quick_access(Address address, Site site) {
    Region* region = region_near(address);
    Launch& launch = *running;
    if (region == nullptr || region->quick_launch != launch.serial) return false;
    Thread& thread = *current;
    const std::size_t offset = address - region->base;
    const bool shared = region->home == Home::Shared;
    if (offset >= (region->size & ~std::size_t{3}) || offset % 4 != 0) return false;
    if (shared && region->owner != thread.block->serial) return false;
    if (writes && (!region->launch_writes || launch.has_undecided_write || thread.did_swap))
        return false;

    const Chunk& chunk = region->shadow.chunks[offset / Chunk::bytes];
    const std::size_t cell = offset % Chunk::bytes / 4;
    Record* plane = chunk.planes[writes ? LastWrite : FirstRead];
    if (plane == nullptr || chunk.by_byte || chunk.planes[FirstAtomic] != nullptr) return false;
    const auto is_clear = [&](Plane other) __attribute__((always_inline)) {
        return chunk.planes[other] == nullptr ||
               is_plainly_before(chunk.planes[other][cell], thread, shared);
    };
    if (!is_clear(LastWrite)) return false;
    std::uint8_t& written = region->shadow.written[offset / 8];
    const unsigned bits = 0xfU << offset % 8;
    if (writes) {
        if (!is_clear(FirstRead) || !is_clear(SecondRead)) return false;
        written |= bits;
    } else if ((written & bits) != bits) {
        return false;
    }

    const Record record{thread.block->serial, launch.now, site, thread.id, writes ? Writes : 0};
    if (writes || is_clear(FirstRead)) {
        launch.progress += !shared && plane[cell].block < launch.first_block;
        plane[cell] = record;
    } else if (chunk.planes[SecondRead] != nullptr) {
        keep_second(plane[cell], chunk.planes[SecondRead][cell], record, thread, shared);
    } else {
        return false;
    }
    if (!writes) remember_read(thread, address, site);
    thread.fuel -= steps_in_an_access;
    return true;
}

}  // namespace cudasim
