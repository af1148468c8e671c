// A launch of which only a sample of blocks is checked. The others run unchecked, or not at all.
#pragma once

#include "sim/engine/launch.hpp"

namespace sim {

/// Set once blocks have been left out. From then on, memory may lack what they would have written.
inline constinit bool has_skipped_blocks = false;

void choose_sample(Launch& launch);
void stop_checking(const Launch& launch);
/// Reports a launch that was not checked whole, and settles which bytes count as written after it.
void end_sample(const Launch& launch);

}  // namespace sim
