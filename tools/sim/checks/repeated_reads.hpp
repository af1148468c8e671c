// Many threads often read one word between two barriers, as in a tiled matrix product. The race
// check keeps only two of those reads. Once it has two that are far enough apart, it needs no more.
#pragma once

#include "sim/engine/launch.hpp"

namespace sim {

/// Remembers, for a few thousand words, which threads may read them with no further check.
class RepeatedReads {
public:
    [[gnu::always_inline]] bool has(Address address, const Thread& thread) const {
        const Entry& entry = entries_[index_of(address)];
        return entry.address == address && entry.era == era_ &&
               static_cast<std::uint16_t>(thread.id - entry.first_thread) < entry.threads;
    }

    /// For the thread's whole block, or else only for its warp.
    [[gnu::always_inline]] void add(Address address, const Thread& thread, bool whole_block) {
        // An entry does not say which block it is for.
        if (thread.launch->resident.size() != 1) return;
        const auto warp_start = static_cast<std::uint16_t>(thread.id - thread.lane());
        entries_[index_of(address)] = whole_block ? Entry{address, era_, 0, UINT16_MAX}
                                                  : Entry{address, era_, warp_start, kWarpSize};
    }

    [[gnu::always_inline]] void forget(Address address) { entries_[index_of(address)].address = 0; }
    /// For any change to the order of accesses, or to what a read must be checked against.
    [[gnu::always_inline]] void forget_all() { ++era_; }

private:
    struct Entry {
        Address address;
        std::uint32_t era;
        std::uint16_t first_thread, threads;
    };
    static constexpr std::size_t kEntries = 1 << 13;

    /// Arrays lie gigabytes apart, so the high bits keep their first elements from colliding.
    [[gnu::always_inline]] static std::size_t index_of(Address address) {
        return (address / 4 + (address >> 30) * 1237) % kEntries;
    }

    Entry entries_[kEntries] = {};
    std::uint32_t era_ = 0;
};
inline constinit RepeatedReads repeated_reads;

}  // namespace sim
