#include "sim/checks/races.hpp"

#include <algorithm>
#include <cstring>

#include "sim/checks/front_end.hpp"
#include "sim/checks/interleaving.hpp"
#include "sim/checks/suspicions.hpp"
#include "sim/checks/thread_copies.hpp"

namespace sim {
namespace {

constexpr AccessFlags kStrong = IsAtomic | IsVolatile;

/// A write that conflicts with an earlier write. It is harmless if it changes nothing.
struct UndecidedWrite {
    Region* region;
    Access access;
    Record earlier, record;
    Address begin;  ///< Of the bytes that both write.
    std::size_t size;
    char before[16];
};
constinit UndecidedWrite undecided{};

/// The ways that working programs signal through memory with no barrier.
bool is_signalling(const Region& region, const Access& access, const Record& earlier) {
    const Thread& thread = *access.thread;
    const bool shared = region.home == Home::Shared;
    const unsigned either = access.flags | earlier.flags;
    if ((access.flags & kStrong) == 0 || (earlier.flags & kStrong) == 0) {
        // The block that took the last ticket may reset the counter.
        return (access.flags & Writes) != 0 && (earlier.flags & IsAtomic) != 0 && !shared &&
               last_atomic(*thread.block) == access.address;
    }
    if ((either & IsAtomic) != 0) return true;
    if ((access.flags & earlier.flags & Writes) != 0) {
        const Habits::Read* read = habits[thread].recent_read(access.address);
        return (access.flags & Fenced) != 0 || (read != nullptr && is_peek(read->site));
    }
    // A volatile flag is fine. A volatile shared array is usually a warp trusted to run in step.
    return (either & Fenced) != 0 ||
           (kFrontEnd.volatile_is_a_signal && (!shared || region.size <= 8));
}

/// For a record that no barrier orders before the access. Returns whether that is a conflict.
[[gnu::noinline]] bool judge(Region& region, const Access& access, const Record& earlier,
                             Address cell) {
    const Thread& thread = *access.thread;
    if ((earlier.flags & InFlight) != 0) {
        report_use_in_flight(region, access, earlier);
        return true;
    }
    if (earlier.block >= thread.launch->first_block) {
        const bool out_of_scope = is_out_of_scope(access, earlier);
        if (!out_of_scope && is_signalling(region, access, earlier)) return false;
        const bool writes = (access.flags & Writes) != 0;
        const unsigned writer = writes ? access.flags : earlier.flags;
        const bool both_write = (access.flags & earlier.flags & Writes) != 0;
        const bool may_peek = !both_write && ((writer & IsAtomic) != 0 ||
                                              (access.flags & earlier.flags & IsVolatile) != 0);
        if (may_peek && is_peek(writes ? site_of(earlier) : access.caller.site)) return false;
        // A write that publishes comes after its fence, yet whoever read it has surely seen it.
        const bool publishes = (earlier.flags & Fenced) != 0 && !out_of_scope;
        const bool needs_fence = !publishes && (access.flags & (Writes | kStrong)) == 0;
        if (launch_clock.has_channels && !is_known_race(region) &&
            has_learned(thread, earlier, publishes ? 0 : earlier.time, needs_fence)) {
            return false;
        }
        if (may_peek) {
            report_race(Conflict::UnlessPeek, region, access, earlier);
            return false;
        }
        if (both_write && ((access.flags | earlier.flags) & IsAtomic) == 0) {
            const std::size_t size =
                std::min(access.address + access.size - cell, sizeof undecided.before);
            undecided = {
                &region, access, earlier, record_of(thread, access.caller.site, access.flags),
                cell,    size,   {}};
            std::memcpy(undecided.before, reinterpret_cast<void*>(cell), size);
            has_undecided_write = true;
            return true;
        }
    }
    report_race(Conflict::Certain, region, access, earlier);
    return true;
}

[[gnu::always_inline]] inline Record& slot(Chunk& chunk, int plane, std::size_t cell) {
    if (chunk.planes[plane] == nullptr) chunk.planes[plane] = make_plane(chunk.by_byte);
    return chunk.planes[plane][cell];
}

/// Records a read or an atomic in one of its two planes.
[[gnu::always_inline]] inline void keep(Chunk& chunk, int plane, std::size_t cell,
                                        const Record& record, const Thread& thread, bool shared) {
    Record& first = slot(chunk, plane, cell);
    if (is_plainly_before(first, thread, shared)) {
        thread.launch->progress += !shared && first.block < thread.launch->first_block;
        first = record;
        return;
    }
    keep_second(first, slot(chunk, plane + 1, cell), record, thread, shared);
}

}  // namespace

bool check_races(Region& region, const Access& access) {
    const Thread& thread = *access.thread;
    Chunk* const chunks = region_uses[region].shadow.chunks;
    const bool shared = region.home == Home::Shared;
    const bool writes = (access.flags & Writes) != 0;
    const bool atomic = (access.flags & IsAtomic) != 0;
    const Record record = record_of(thread, access.caller.site, access.flags);
    const std::size_t start = access.address - region.base;
    const bool is_narrow = (start | access.size) % 4 != 0;
    bool conflicts = false;
    for (std::size_t offset = start; offset < start + access.size;) {
        Chunk& chunk = chunks[offset / Chunk::kBytes];
        if (is_narrow && !chunk.by_byte) split_into_bytes(chunk);
        const std::size_t cell = offset % Chunk::kBytes >> chunk.shift();
        const auto compare = [&](int plane) __attribute__((always_inline)) {
            if (chunk.planes[plane] == nullptr || conflicts) return;
            const Record& earlier = chunk.planes[plane][cell];
            if (atomic && plane >= FirstAtomic && !is_out_of_scope(access, earlier)) return;
            if (is_plainly_before(earlier, thread, shared)) return;
            conflicts = judge(region, access, earlier, region.base + offset);
        };
        compare(LastWrite);
        if (writes) compare(FirstRead), compare(SecondRead);
        compare(FirstAtomic), compare(SecondAtomic);
        if (writes && !atomic) {
            Record& last = slot(chunk, LastWrite, cell);
            thread.launch->progress += !shared && last.block < thread.launch->first_block;
            last = record;
        } else {
            keep(chunk, atomic ? FirstAtomic : FirstRead, cell, record, thread, shared);
        }
        offset += std::size_t{1} << chunk.shift();
    }
    return conflicts;
}

void decide_write() {
    has_undecided_write = false;
    const auto* now = reinterpret_cast<const void*>(undecided.begin);
    // g++ calls the hook for a struct that a function returns after the store. Such a write shows
    // only as a change since the conflict before.
    static UndecidedWrite last{};
    const bool follows_last = last.begin == undecided.begin && last.size == undecided.size &&
                              last.record.block == undecided.earlier.block &&
                              last.record.thread == undecided.earlier.thread &&
                              last.record.time == undecided.earlier.time &&
                              last.record.site == undecided.earlier.site;
    const bool same =
        std::memcmp(follows_last ? last.before : undecided.before, now, undecided.size) == 0;
    last = undecided;
    std::memcpy(last.before, now, last.size);
    if (same && (undecided.access.flags & IsVolatile) != 0) return;
    report_race(same ? Conflict::SameValue : Conflict::Certain, *undecided.region, undecided.access,
                undecided.earlier);
}

}  // namespace sim
