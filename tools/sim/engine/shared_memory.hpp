// A shared variable has one address for all blocks. Its contents belong to the running block, and
// are set aside when another takes a turn.
#pragma once

#include "sim/engine/launch.hpp"

namespace sim {

/// Takes the touched regions whose `owner` is the block.
void park_shared_memory(Block& block);
void restore_shared_memory(Block& block);

}  // namespace sim
