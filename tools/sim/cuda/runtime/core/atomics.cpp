// Atomics, fences, and the other instructions that a thread may wait with.
#include "cudasim/atomics.h"

#include <cstring>

#include "sim/cuda/runtime/checks/access.hpp"
#include "sim/cuda/runtime/checks/ordering.hpp"
#include "sim/cuda/runtime/checks/races.hpp"
#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/core/watchdog.hpp"
#include "sim/cuda/runtime/report/suspicions.hpp"

namespace cudasim {
namespace {

template <class T>
T combine(Atomic operation, T old, T value, T expected) {
    if constexpr (std::is_integral_v<T>) {
        using Bits = std::make_unsigned_t<T>;
        switch (operation) {
            case Atomic::Add: return static_cast<Bits>(old) + static_cast<Bits>(value);
            case Atomic::Sub: return static_cast<Bits>(old) - static_cast<Bits>(value);
            case Atomic::Exch: return value;
            case Atomic::Min: return value < old ? value : old;
            case Atomic::Max: return value > old ? value : old;
            case Atomic::Inc: return old >= value ? 0 : old + 1;
            case Atomic::Dec: return old == 0 || old > value ? value : old - 1;
            case Atomic::And: return old & value;
            case Atomic::Or: return old | value;
            case Atomic::Xor: return old ^ value;
            case Atomic::CAS: return old == expected ? value : old;
        }
    }
    return operation == Atomic::Add ? old + value : value;
}

/// Blocks post a status and a value to each other by exchanging one 64-bit word, as in a single-pass
/// scan. Run one by one, each would find all earlier ones done. So a block's first posts come late,
/// and more blocks start meanwhile than a warp can look at in one go.
void delay_post(Block& block) {
    constexpr unsigned late_posts = 2;
    constexpr std::size_t blocks_side_by_side = 36;
    if (block.posts == late_posts) return;
    ++block.posts;
    wait_for_blocks(blocks_side_by_side);
}

/// Other threads get in just before a thread's first swap, so that a compare-and-swap really fails
/// sometimes, and an answer that never tries again is wrong here as it is on a GPU.
void before_atomic(Atomic operation, const Access& access) {
    const InRuntime in_runtime;
    Thread& thread = *current;
    const bool adds = operation == Atomic::Add || operation == Atomic::Sub ||
                      operation == Atomic::Inc || operation == Atomic::Dec;
    if (!adds) excuse_peeks(thread, access.address);
    const bool swaps = operation == Atomic::CAS || operation == Atomic::Exch;
    if (swaps && !std::exchange(thread.did_swap, true)) take_turn();
    if (operation == Atomic::Exch && access.size == 8) delay_post(*thread.block);
    check_atomic_target(access);
}

/// They also get in after a swap that failed, so that a few tries are not enough. That costs the
/// square of the number of threads, so a launch allows only as many as a block of 128 needs.
bool lets_rivals_in(Atomic operation, bool changed) {
    constexpr std::uint64_t most_lost_swaps = 1 << 14;
    return operation == Atomic::CAS && !changed && ++running->lost_swaps <= most_lost_swaps;
}

void after_atomic(Atomic operation, const Access& access, bool changed, std::uint64_t operand) {
    const InRuntime in_runtime;
    Thread& thread = *current;
    running->changes += changed;
    const bool same_question = std::exchange(thread.last_operand, operand) == operand;
    // A minimum or a maximum that changes nothing is ordinary work, unless it goes on and on.
    constexpr std::uint64_t steps_of_ordinary_work = 1 << 16;
    const bool may_poll = (operation != Atomic::Min && operation != Atomic::Max) ||
                          thread.steps > steps_of_ordinary_work;
    if (!changed && same_question && may_poll) note_poll(thread, access);
    if (!std::exchange(thread.did_atomic, true) || lets_rivals_in(operation, changed)) take_turn();
}

void fence(bool whole_device) {
    if (mode != Mode::Device) return;
    const InRuntime in_runtime;
    order_fence(*current, whole_device);
}

}  // namespace

template <class T>
T atomic(Atomic operation, T* address, T value, T expected) {
    const std::uint8_t flags = Writes | IsAtomic | (operation == Atomic::Exch ? IgnoresOld : 0);
    const Access access{reinterpret_cast<Address>(address), sizeof(T), flags, CUDASIM_CALLER};
    if (mode == Mode::Device) {
        before_atomic(operation, access);
        check_device_access(Access(access));
    }
    const T old = *address;
    const T result = combine(operation, old, value, expected);
    *address = result;
    std::uint64_t operand = 0;
    __builtin_memcpy(&operand, &value, sizeof value);
    if (mode == Mode::Device) after_atomic(operation, access, result != old, operand);
    return old;
}

template int atomic(Atomic, int*, int, int);
template unsigned atomic(Atomic, unsigned*, unsigned, unsigned);
template long long atomic(Atomic, long long*, long long, long long);
template unsigned long long atomic(Atomic, unsigned long long*, unsigned long long,
                                   unsigned long long);
template unsigned short atomic(Atomic, unsigned short*, unsigned short, unsigned short);
template float atomic(Atomic, float*, float, float);
template double atomic(Atomic, double*, double, double);

}  // namespace cudasim

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
void __threadfence() { cudasim::fence(true); }
void __threadfence_system() { cudasim::fence(true); }
void __threadfence_block() { cudasim::fence(false); }

void __nanosleep(unsigned /*nanoseconds*/) {
    if (cudasim::mode != cudasim::Mode::Device) return;
    const cudasim::InRuntime in_runtime;
    cudasim::take_turn();
}

/// The clock runs fast, so that a loop which only waits for it to pass ends soon.
long long clock64() {
    using namespace cudasim;
    constexpr long long cycles_in_a_step = 1024;
    if (mode != Mode::Device) return 0;
    const auto steps = static_cast<long long>(current->steps) + fuel_quantum - current->fuel;
    return cycles_in_a_step * (steps + 1);
}
// NOLINTEND(bugprone-reserved-identifier)
