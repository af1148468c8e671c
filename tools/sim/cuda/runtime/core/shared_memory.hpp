// A shared variable has one address for all blocks. Its contents belong to the running block, and
// are set aside when another takes a turn.
#pragma once

#include "sim/cuda/runtime/core/launch.hpp"

namespace cudasim {

Region& dynamic_shared_region();

/// Marks the variable unwritten for a block that has not touched it yet. Its bytes stay, because g++
/// calls the hook for `tile[i] = make_float4(...)` only after the store.
void claim_shared_memory(Block& block, Region& region);
void park_shared_memory(Block& block);
void restore_shared_memory(Block& block);
void drop_parked_memory(Block& block);

}  // namespace cudasim
