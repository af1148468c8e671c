// Copies between global and shared memory that a whole block starts, and later waits for. The bytes
// move at once, but until the wait the kernel must leave them alone.
#pragma once

#include <span>

#include "sim/checks/access.hpp"

namespace sim {

struct AsyncCopy {
    struct Side {
        Address start;
        std::size_t stride;  ///< In bytes.
        bool operator==(const Side&) const = default;
    };
    Side to, from;
    std::size_t element, count;
    std::uint64_t event;  ///< An earlier copy's, to wait for both at once; or 0.

    bool operator==(const AsyncCopy&) const = default;
};

/// Whether the running launch has made any.
inline constinit bool has_async_copies = false;

/// Every thread of the block calls these. The first returns the copy's event.
std::uint64_t start_async_copy(Thread& thread, Caller caller, const AsyncCopy& copy);
void wait_for_async_copies(Thread& thread, Caller caller, std::span<const std::uint64_t> events);

void reset_async_copies(const Block& block);
void check_against_async_copies(Region& region, const Access& access);
void report_unawaited_copy(const Block& block);

}  // namespace sim
