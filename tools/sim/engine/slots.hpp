// Where an observer keeps state of its own for each thread, block or region.
#pragma once

#include <algorithm>
#include <cstring>

#include "sim/engine/launch.hpp"

namespace sim {

// The scheduler never has more than these resident.
constexpr std::size_t kMostResidentBlocks = 1 << 12;
constexpr std::size_t kMostResidentThreads = 1 << 18;

/// T must be right when it is all zeros. Call reset() for each block that begins.
template <class T>
class PerThread {
public:
    [[gnu::always_inline]] T& operator[](const Thread& thread) const { return items_[thread.slot]; }

    void reset(const Block& block) {
        std::memset(&prepare(block.threads[0]), 0, block.launch->block_size * kBytes);
    }

    /// In place of reset(), for state that few threads need. It holds what the slot's last thread
    /// left.
    T& prepare(const Thread& thread) {
        if (items_ == nullptr)
            items_ = static_cast<T*>(reserve_pages(kMostResidentThreads * kBytes));
        return (*this)[thread];
    }

private:
    static constexpr std::size_t kBytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    T* items_ = nullptr;
};

/// A slot's T is made when it is first needed, and is then handed from block to block.
template <class T>
class PerBlock {
public:
    [[gnu::always_inline]] T& operator[](const Block& block) const { return *items_[block.slot]; }

    /// Call it for each block that begins.
    T& prepare(const Block& block) {
        if (items_[block.slot] == nullptr) items_[block.slot] = new T();
        return (*this)[block];
    }

private:
    T* items_[kMostResidentBlocks] = {};
};

template <class T>
class PerRegion {
public:
    [[gnu::always_inline]] T& operator[](const Region& region) const {
        return *items_[region.number];
    }

    /// Call it for each region that is created.
    T& add(const Region& region) {
        if (region.number == room_) {
            room_ = 2 * room_ + 64;
            // The old list stays, as the host's other threads read it with no lock.
            T** const larger = new T*[room_];
            std::copy_n(items_, region.number, larger);
            items_ = larger;
        }
        return *(items_[region.number] = new T());
    }

private:
    T** items_ = nullptr;
    std::size_t room_ = 0;
};

}  // namespace sim
