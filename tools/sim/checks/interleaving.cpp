#include "sim/checks/interleaving.hpp"

#include <utility>

#include "sim/checks/bounds.hpp"
#include "sim/checks/races.hpp"
#include "sim/checks/suspicions.hpp"
#include "sim/engine/scheduler.hpp"

namespace sim {
namespace {

struct BlockHabits {
    Address last_atomic;
    unsigned posts;
};
constinit PerBlock<BlockHabits> block_habits;
constinit std::uint64_t lost_swaps = 0;  ///< In this launch.

/// An atomic or volatile read that found nothing new. If it repeats, the thread is spinning.
void note_poll(const Access& access) {
    constexpr unsigned kPollsOfManyAddresses = 256;
    Habits& own = habits[*access.thread];
    const Habits::Read* read = own.recent_read(access.address);
    const bool repeats = read != nullptr && read->site == access.caller.site;
    if (!repeats) own.remember_read(access.address, access.caller.site);
    if (repeats) mark_peek(access.caller.site);
    if (++own.polls % kPollsOfManyAddresses != 0 && !repeats) return;
    access.thread->launch->has_spun = true;
    wait_for_change(*access.thread);
}

/// A plain read just before a swap of the same address is only a first guess, as in the usual
/// compare-and-swap loop. Reads at its site do not race with atomics.
void excuse_peeks(const Access& access) {
    for (const Habits::Read& read : habits[*access.thread].recent) {
        if (read.address == access.address) mark_peek(read.site);
    }
}

/// Blocks post a status and a value to each other by exchanging one 64-bit word, as in a
/// single-pass scan. Run one by one, each would find all earlier ones done. So a block's first
/// posts come late, and more blocks start meanwhile than a warp can look at in one go.
void delay_post(Thread& thread) {
    constexpr unsigned kLatePosts = 2;
    constexpr std::size_t kBlocksSideBySide = 36;
    unsigned& posts = block_habits[*thread.block].posts;
    if (posts == kLatePosts) return;
    ++posts;
    wait_for_blocks(thread, kBlocksSideBySide);
}

/// Other threads also get in after a swap that failed, so that a few tries are not enough. That
/// costs the square of the number of threads, so a launch allows only as many as a block of 128
/// needs.
bool lets_rivals_in(Atomic operation, bool changed) {
    constexpr std::uint64_t kMostLostSwaps = 1 << 14;
    return operation == Atomic::CAS && !changed && ++lost_swaps <= kMostLostSwaps;
}

}  // namespace

void reset_habits(const Block& block) {
    habits.reset(block);
    block_habits.prepare(block) = {};
    if (block.serial == block.launch->first_block) lost_swaps = 0;
}

Address last_atomic(const Block& block) { return block_habits[block].last_atomic; }

void note_signals(const Region& region, Access& access) {
    Thread& thread = *access.thread;
    const bool writes = access.writes();
    // A fence and then a plain store is how many programs open a lock.
    if (writes && habits[thread].did_swap && last_atomic(*thread.block) == access.address &&
        has_fenced(thread)) {
        access.flags |= IsVolatile;
    }
    if ((access.flags & (IsAtomic | IsVolatile)) == 0) {
        if (!writes) habits[thread].remember_read(access.address, access.caller.site);
        return;
    }
    const bool shared = region.home == Home::Shared;
    const bool atomic = (access.flags & IsAtomic) != 0;
    if (!writes) note_poll(access);
    if (writes && has_fenced(thread)) {
        access.flags |= Fenced;
        release(thread, access.address, shared);
    }
    if ((atomic || !writes) && launch_clock.has_channels) acquire(thread, access.address, shared);
    if (atomic && !shared) block_habits[*thread.block].last_atomic = access.address;
    thread.launch->changes += writes && !atomic;
}

void lose_update(const Region& region, const Access& access) {
    constexpr unsigned kMost = 4;
    constexpr std::size_t kBlocksToLoseUpdates = 4;
    Habits& own = habits[*access.thread];
    const bool is_update = (access.flags & (Writes | IsAtomic | IsVolatile | ByMatrix)) == Writes &&
                           own.recent_read(access.address) != nullptr;
    // If the read did not race, the write is still to be judged by the value that it leaves.
    if (!is_update || own.lost_updates >= kMost || !is_known_race(region)) return;
    ++own.lost_updates;
    has_undecided_write = false;
    wait_for_blocks(*access.thread, kBlocksToLoseUpdates);
}

void end_time_slice(Thread& thread) {
    Habits& own = habits[thread];
    const bool reads_one_address =
        own.recent[0].address != 0 && own.recent[0].address == own.recent[2].address;
    if (thread.steps > kTimeSlice && reads_one_address && !std::exchange(own.had_time_slice, true))
        take_turn(thread);
}

/// Other threads get in just before a thread's first swap, so that a compare-and-swap really fails
/// sometimes, and an answer that never tries again is wrong here as it is on a GPU.
void before_atomic(Atomic operation, const Access& access) {
    const InRuntime in_runtime;
    Thread& thread = *access.thread;
    const bool adds = operation == Atomic::Add || operation == Atomic::Sub ||
                      operation == Atomic::Inc || operation == Atomic::Dec;
    if (!adds) excuse_peeks(access);
    const bool swaps = operation == Atomic::CAS || operation == Atomic::Exch;
    if (swaps && !std::exchange(habits[thread].did_swap, true)) take_turn(thread);
    if (operation == Atomic::Exch && access.size == 8) delay_post(thread);
    check_atomic_target(access);
    check_device_access(access);
}

void after_atomic(Atomic operation, const Access& access, bool changed, std::uint64_t operand) {
    const InRuntime in_runtime;
    Thread& thread = *access.thread;
    Habits& own = habits[thread];
    thread.launch->changes += changed;
    const bool same_question = std::exchange(own.last_operand, operand) == operand;
    // A minimum or a maximum that changes nothing is ordinary work, unless it goes on and on.
    constexpr std::uint64_t kStepsOfOrdinaryWork = 1 << 16;
    const bool may_poll = (operation != Atomic::Min && operation != Atomic::Max) ||
                          thread.steps > kStepsOfOrdinaryWork;
    if (!changed && same_question && may_poll) note_poll(access);
    if (!std::exchange(own.did_atomic, true) || lets_rivals_in(operation, changed))
        take_turn(thread);
}

}  // namespace sim
