// Two accesses race when they touch the same byte, one of them writes, and nothing orders them.
#pragma once

#include "sim/cuda/runtime/checks/ordering.hpp"

namespace cudasim {

/// Compares an access with the earlier ones, and records it. Returns whether it conflicts.
bool check_races(Thread& thread, Region& region, const Access& access);

/// A hook comes before its write, so whether two writes differ is only known a little later.
void decide_write();

/// An atomic or volatile read that found nothing new. If it repeats, the thread is spinning.
void note_poll(Thread& thread, const Access& access);

/// A plain read just before a swap of the same address is only a first guess, as in the usual
/// compare-and-swap loop. Reads at its site do not race with atomics.
void excuse_peeks(const Thread& thread, Address address);

/// The thread's recent read of that address, or null.
const Thread::Read* recent_read(const Thread& thread, Address address);
[[gnu::always_inline]] inline void remember_read(Thread& thread, Address address, Site site) {
    thread.recent[thread.next_recent++ % 4] = {address, site};
}

[[gnu::always_inline]] inline int distance(const Record& a, const Record& b) {
    if (a.block != b.block) return std::min(a.block, b.block) < running->first_block ? 4 : 3;
    return a.thread / 32 != b.thread / 32 ? 2 : a.thread != b.thread;
}

/// Of two that are not ordered with the first, keeps the one further from it.
[[gnu::always_inline]] inline void keep_second(const Record& first, Record& second,
                                               const Record& record, const Thread& thread,
                                               bool shared) {
    if (distance(first, record) >= distance(first, second) ||
        is_plainly_before(second, thread, shared)) {
        second = record;
    }
}

enum class Conflict { Certain, UnlessPeek, SameValue };
void report_race(Conflict conflict, const Thread& thread, Region& region, const Access& access,
                 const Record& earlier);

}  // namespace cudasim
