// Allocation, as the other parts of the API need it.
#pragma once

#include "sim/cuda/runtime/api/call.hpp"

namespace cudasim {

/// Refuses the call if the simulated device has no room.
Region& allocate(const Call& call, Home home, std::size_t bytes);

}  // namespace cudasim
