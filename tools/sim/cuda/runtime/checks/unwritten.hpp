// Memory that is read before anything has written it.
#pragma once

#include "sim/cuda/runtime/core/regions.hpp"

namespace cudasim {

/// Warns if a copy to the host takes bytes that nothing wrote.
void check_copied_out(const Region& region, const Rows& rows, const char* call);
void check_host_read(const Region& region, Address address, std::size_t size);

}  // namespace cudasim
