// Atomics, volatile accesses and spinning, and the moments at which other threads are let in, so
// that a wrong answer goes wrong here as it would on a GPU.
#pragma once

#include <utility>

#include "sim/checks/access.hpp"
#include "sim/engine/atomics.hpp"
#include "sim/engine/slots.hpp"

namespace sim {

constexpr std::uint64_t kTimeSlice = 1 << 15;  ///< In steps.

/// What a thread has been doing lately.
struct Habits {
    struct Read {
        Address address;
        Site site;
    };
    Read recent[4];  ///< The last few addresses that it read.
    std::uint64_t last_operand;
    std::uint32_t polls;
    std::uint8_t next_recent, lost_updates;
    bool did_atomic, did_swap, had_time_slice, gave_memory_order;

    [[gnu::always_inline]] void remember_read(Address address, Site site) {
        recent[next_recent++ % 4] = {address, site};
    }
    const Read* recent_read(Address address) const {
        for (const Read& read : recent) {
            if (read.address == address) return &read;
        }
        return nullptr;
    }
};
inline constinit PerThread<Habits> habits;

void reset_habits(const Block& block);
/// The global address of the block's last atomic.
Address last_atomic(const Block& block);

/// Atomic and volatile accesses carry what fences publish. This may add flags to the access.
void note_signals(const Region& region, Access& access);
/// Between the read and the write of a racing `+=` other threads run, so updates are really lost.
void lose_update(const Region& region, const Access& access);
/// A thread that reads one address for long pauses once: it may be waiting for one yet to run.
void end_time_slice(Thread& thread);

void before_atomic(Atomic operation, const Access& access);
void after_atomic(Atomic operation, const Access& access, bool changed, std::uint64_t operand);

/// Checks and performs an atomic operation, and returns the old value. Only CAS uses `expected`.
template <class T>
T run_atomic(Thread& thread, Caller caller, Atomic operation, T* address, T value, T expected,
             AccessFlags scope = 0) {
    if (!thread.launch->is_checked())
        return std::exchange(*address, combine(operation, *address, value, expected));
    const AccessFlags flags =
        Writes | IsAtomic | scope | (operation == Atomic::Exch ? IgnoresOld : 0);
    const Access access{&thread, reinterpret_cast<Address>(address), sizeof(T), flags, caller};
    before_atomic(operation, access);
    const T old = *address;
    const T result = *address = combine(operation, old, value, expected);
    std::uint64_t operand = 0;
    __builtin_memcpy(&operand, &value, sizeof value);
    after_atomic(operation, access, result != old, operand);
    return old;
}

}  // namespace sim
