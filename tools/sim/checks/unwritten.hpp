// Memory that is read before anything has written it.
#pragma once

#include "sim/checks/locals.hpp"
#include "sim/checks/reporting.hpp"
#include "sim/checks/shadow.hpp"

namespace sim {

/// The slow path of track_written.
void check_unwritten(Region& region, const Access& access);

[[gnu::always_inline]] inline void track_written(Region& region, const Access& access) {
    Shadow& shadow = region_uses[region].shadow;
    const std::size_t offset = access.address - region.base;
    const bool reads =
        (access.flags & (Writes | IsAtomic)) != Writes && (access.flags & IgnoresOld) == 0;
    if (access.size > 32) {
        if (reads) check_unwritten(region, access);
        if (access.writes()) set_written(shadow, offset, access.size, true);
        return;
    }
    std::uint64_t bits = 0;
    __builtin_memcpy(&bits, shadow.written + offset / 8, sizeof bits);
    const std::uint64_t wanted = ((std::uint64_t{1} << access.size) - 1) << offset % 8;
    if ((bits & wanted) == wanted) return;
    if (reads) check_unwritten(region, access);
    bits |= wanted;
    if (access.writes()) __builtin_memcpy(shadow.written + offset / 8, &bits, sizeof bits);
}

void report_unwritten_local(const LocalVariable& local, const Access& access);

/// The host has filled these bytes of a region.
void mark_written(const Region& region, Address start, std::size_t bytes);
/// Bytes that were never written stay so when they are copied within the device.
void copy_written(Region& to, Address into, const Region& from, Address out_of, std::size_t bytes);

/// For work that reads all of the rows: the first byte that nothing wrote, if that is a finding.
std::optional<std::size_t> first_unwritten(const Region& region, const Rows& rows);

/// Warns if a copy to the host, queued at `where` or else now, takes bytes that nothing wrote.
void check_copied_out(const Region& region, const Rows& rows, const Message& call,
                      const Backtrace& where);
void check_host_read(const Region& region, Address address, std::size_t size);

}  // namespace sim
