// Work runs here as soon as it is queued, but on a GPU it may run any time until something waits
// for it. So each region remembers the work that used it, and every later use must be ordered.
#pragma once

#include "sim/checks/reporting.hpp"
#include "sim/checks/shadow.hpp"

namespace sim {

/// A use of a region by anything but a kernel: a copy, a fill, or the host itself.
struct CopyUse {
    Work work;  ///< 0 for the host.
    Rows rows;
    bool writes;
    Message what;
    Backtrace queued_at = {};  ///< Empty for "now".
    /// A staged copy is one whose call has returned, although the data may not have arrived.
    enum class Role { Plain, StagedCopy, Allocation, Free } role = Role::Plain;
};

void track_queued_work(const Region& region);
void forget_queued_work(const Region& region);
bool has_queued_work(const Region& region);

/// Checks the use against the work that used the region before.
void check_against_queued(Region& region, const CopyUse& use);
/// The host's read of a word that a kernel changes by atomics is held back. It is dropped if the host
/// next swaps that word, and is reported before anything else that the host does with the device.
void accept_guess(Address swapped);
void report_guess();
/// For a use that the host does not wait for.
void remember_copy(const Region& region, CopyUse use);

/// Whether there may be copies that nothing orders before the launch.
bool find_hazards(const Launch& launch, const Region& region);
void check_against_copies(Region& region, const Access& access);
void report_between_kernels(const Region& region, const Access& access, const Record& earlier);
/// Notes what the launch did to the regions that it touched.
void remember_kernel_uses(const Launch& launch);

/// Whether the launch wrote any of the rows or, if `reads_too`, read any.
bool has_touched(const Launch& launch, const Region& region, const Rows& rows, bool reads_too);

}  // namespace sim
