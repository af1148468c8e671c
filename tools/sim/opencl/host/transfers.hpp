// Host memory that the host must leave alone for now, and the findings when it does not.
#pragma once

#include <string>

#include "sim/opencl/host/range.hpp"

namespace clsim {

/// A command, and its use of host memory.
struct Transfer {
    Work work = 0;
    Message what;  ///< Such as "read" or "launch of add".
    Backtrace queued_at = {};
    std::vector<Range> ranges = {};
    bool fills_host = false;  ///< Otherwise it takes from the host.
    bool blocking = false;
    bool is_mapping = false;  ///< A map or an unmap.
};

/// Called around the run of a command. A non-blocking transfer is watched from then until the host
/// waits for it, and what it brings is held back as long, so that an early look gives old data
/// even where no guard sees it.
void before_transfer(const Transfer& transfer);
void after_transfer(const Transfer& transfer);

/// Ends the watch on all that the host now knows to be done.
void settle_transfers();

/// Memory that is no longer mapped. It takes the pages over, and frees them some time later.
void watch_unmapped(const Range& pages, const Backtrace& unmapped_at);

/// The host array of a CL_MEM_USE_HOST_PTR buffer. The host must not free it, nor read what a
/// kernel wrote until it has mapped or read the buffer.
void watch_lent(const Range& array);
void watch_stale(const Range& written, const Backtrace& launched_at);
void forget_lent(const Range& array);
/// Null unless it was freed.
const Backtrace* where_lent_array_was_freed(const Range& array);

/// The host touches or frees memory. Returns whether it was watched.
enum class Touch : std::uint8_t { Read, Write, Free };
bool host_touches(const Range& range, Touch touch, const Backtrace& where);

void guard_watched_memory();

/// At the program's end.
void report_unawaited_reads();

}  // namespace clsim
