#include "sim/cuda/runtime/checks/races.hpp"

#include <algorithm>
#include <cstring>

#include "sim/cuda/runtime/checks/ordering.hpp"
#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/report/suspicions.hpp"

namespace cudasim {
namespace {

constexpr std::uint8_t strong = IsAtomic | IsVolatile;

/// A write that conflicts with an earlier write. It is harmless if it changes nothing.
struct UndecidedWrite {
    const Thread* thread;
    Region* region;
    Access access;
    Record earlier, record;
    Address begin;  ///< Of the bytes that both write.
    std::size_t size;
    char before[16];
};
constinit UndecidedWrite undecided{};

Record record_of(const Thread& thread, const Access& access) {
    return {thread.block->serial, running->now, access.caller.site, thread.id, access.flags};
}

/// The ways that working programs signal through memory with no barrier.
bool is_signalling(const Thread& thread, const Region& region, const Access& access,
                   const Record& earlier) {
    const bool shared = region.home == Home::Shared;
    const unsigned either = access.flags | earlier.flags;
    if ((access.flags & strong) == 0 || (earlier.flags & strong) == 0) {
        // The block that took the last ticket may reset the counter.
        return (access.flags & Writes) != 0 && (earlier.flags & IsAtomic) != 0 && !shared &&
               thread.block->last_atomic == access.address;
    }
    if ((either & IsAtomic) != 0) return true;
    if ((access.flags & earlier.flags & Writes) != 0) {
        const Thread::Read* read = recent_read(thread, access.address);
        return (access.flags & Fenced) != 0 || (read != nullptr && is_peek(read->site));
    }
    // A volatile flag is fine. A volatile shared array is usually a warp trusted to run in step.
    return !shared || (either & Fenced) != 0 || region.size <= 8;
}

/// For a record that no barrier orders before the access. Returns whether that is a conflict.
[[gnu::noinline]] bool judge(Thread& thread, Region& region, const Access& access,
                             const Record& earlier, Address cell) {
    if (earlier.block >= running->first_block) {
        if (is_signalling(thread, region, access, earlier)) return false;
        const bool writes = (access.flags & Writes) != 0;
        const unsigned writer = writes ? access.flags : earlier.flags;
        const bool both_write = (access.flags & earlier.flags & Writes) != 0;
        const bool may_peek = !both_write && ((writer & IsAtomic) != 0 ||
                                              (access.flags & earlier.flags & IsVolatile) != 0);
        if (may_peek && is_peek(writes ? earlier.site : access.caller.site)) return false;
        // A write that publishes comes after its fence, yet whoever read it has surely seen it.
        const std::uint32_t time = (earlier.flags & Fenced) != 0 ? 0 : earlier.time;
        if (running->has_channels && !is_known_race(region) && has_learned(thread, earlier, time)) {
            return false;
        }
        if (may_peek) {
            report_race(Conflict::UnlessPeek, thread, region, access, earlier);
            return false;
        }
        if (both_write && ((access.flags | earlier.flags) & IsAtomic) == 0) {
            const std::size_t size =
                std::min(access.address + access.size - cell, sizeof undecided.before);
            undecided = {&thread, &region, access, earlier, record_of(thread, access),
                         cell,    size,    {}};
            std::memcpy(undecided.before, reinterpret_cast<void*>(cell), size);
            running->has_undecided_write = true;
            return true;
        }
    }
    report_race(Conflict::Certain, thread, region, access, earlier);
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
        running->progress += !shared && first.block < running->first_block;
        first = record;
        return;
    }
    keep_second(first, slot(chunk, plane + 1, cell), record, thread, shared);
}

}  // namespace

bool check_races(Thread& thread, Region& region, const Access& access) {
    const bool shared = region.home == Home::Shared;
    const bool writes = (access.flags & Writes) != 0;
    const bool atomic = (access.flags & IsAtomic) != 0;
    const Record record = record_of(thread, access);
    const std::size_t start = access.address - region.base;
    const bool is_narrow = (start | access.size) % 4 != 0;
    bool conflicts = false;
    for (std::size_t offset = start; offset < start + access.size;) {
        Chunk& chunk = region.shadow.chunks[offset / Chunk::bytes];
        if (is_narrow && !chunk.by_byte) split_into_bytes(chunk);
        const std::size_t cell = offset % Chunk::bytes >> chunk.shift();
        const auto compare = [&](int plane) __attribute__((always_inline)) {
            if (chunk.planes[plane] == nullptr || conflicts) return;
            const Record& earlier = chunk.planes[plane][cell];
            if (is_plainly_before(earlier, thread, shared)) return;
            conflicts = judge(thread, region, access, earlier, region.base + offset);
        };
        compare(LastWrite);
        if (writes) compare(FirstRead), compare(SecondRead);
        if (!atomic) compare(FirstAtomic), compare(SecondAtomic);
        if (writes && !atomic) {
            Record& last = slot(chunk, LastWrite, cell);
            running->progress += !shared && last.block < running->first_block;
            last = record;
        } else {
            keep(chunk, atomic ? FirstAtomic : FirstRead, cell, record, thread, shared);
        }
        offset += std::size_t{1} << chunk.shift();
    }
    return conflicts;
}

void decide_write() {
    running->has_undecided_write = false;
    const auto* now = reinterpret_cast<const void*>(undecided.begin);
    // g++ calls the hook for a struct that a function returns after the store. Such a write shows
    // only as a change since the conflict before.
    static UndecidedWrite last{};
    const bool follows_last = last.begin == undecided.begin && last.size == undecided.size &&
                              last.record.block == undecided.earlier.block &&
                              last.record.thread == undecided.earlier.thread &&
                              last.record.time == undecided.earlier.time &&
                              last.access.caller.site == undecided.earlier.site;
    const bool same =
        std::memcmp(follows_last ? last.before : undecided.before, now, undecided.size) == 0;
    last = undecided;
    std::memcpy(last.before, now, last.size);
    if (same && (undecided.access.flags & IsVolatile) != 0) return;
    report_race(same ? Conflict::SameValue : Conflict::Certain, *undecided.thread,
                *undecided.region, undecided.access, undecided.earlier);
}

const Thread::Read* recent_read(const Thread& thread, Address address) {
    for (const Thread::Read& read : thread.recent) {
        if (read.address == address) return &read;
    }
    return nullptr;
}

void note_poll(Thread& thread, const Access& access) {
    constexpr unsigned polls_of_many_addresses = 256;
    const Thread::Read* read = recent_read(thread, access.address);
    const bool repeats = read != nullptr && read->site == access.caller.site;
    if (!repeats) remember_read(thread, access.address, access.caller.site);
    if (repeats) mark_peek(access.caller.site);
    if (++thread.polls % polls_of_many_addresses == 0 || repeats) wait_for_change();
}

void excuse_peeks(const Thread& thread, Address address) {
    for (const Thread::Read& read : thread.recent) {
        if (read.address == address) mark_peek(read.site);
    }
}

}  // namespace cudasim
