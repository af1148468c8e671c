// Copies into shared memory that one thread starts, and later waits for, as CUDA's cp.async does.
// The bytes move at once. Until the wait, their last write is one that nothing comes after, so the
// race check stops at every access to them.
#pragma once

#include "sim/checks/shadow.hpp"

namespace sim {

/// Checks the write of a copy. `bytes` is what it will write.
void start_thread_copy(const Access& write, const void* bytes);
/// The thread has waited for that copy, which now counts as a write that it has just made.
void end_thread_copy(const Thread& thread, Address address, std::size_t size);

void report_use_in_flight(Region& region, const Access& access, const Record& copy);

}  // namespace sim
