// Maps and unmaps. The program gets a copy on pages of its own, as it may from a GPU's driver, so
// that a use after the unmap is caught.
#pragma once

#include <functional>

#include "sim/opencl/host/transfers.hpp"

namespace clsim {

/// Reports a command that uses bytes which the host has mapped. `touches` says whether it writes
/// any of some rows or, if `reads_too`, reads any.
void check_not_mapped(const Region& region, const Transfer& command,
                      const std::function<bool(const Rows&, bool reads_too)>& touches);

/// Whether host memory lies in a mapped CL_MEM_ALLOC_HOST_PTR buffer.
bool is_pinned(const Range& host);

/// Warns of each map that has no unmap.
void report_live_mappings();

}  // namespace clsim
