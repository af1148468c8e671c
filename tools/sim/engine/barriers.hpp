// Where the threads of a block, or of the whole grid, wait for one another.
#pragma once

#include "sim/engine/launch.hpp"

namespace sim {

struct Votes {
    unsigned yes, all;
};

Votes wait_at_barrier(Thread& thread, Caller caller, Barrier barrier = {}, bool vote = false);

/// A thread has ended. Those that waited only for it go on.
void leave_barriers(Thread& thread);

}  // namespace sim
