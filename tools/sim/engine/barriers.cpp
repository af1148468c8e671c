#include "sim/engine/barriers.hpp"

#include "sim/engine/events.hpp"
#include "sim/engine/scheduler.hpp"

namespace sim {
namespace {

void open_barrier(Block& block) {
    events::barrier_opens(block);
    block.last_votes = block.votes;
    block.last_arrived = block.arrived;
    make_all_ready(block, Waiting::Barrier);
    block.arrived = block.votes = 0;
    block.at_grid_barrier = false;
    ++block.barriers_passed;
    events::round_passed();
}

[[gnu::noinline]] void all_arrived(Block& block) {
    events::barrier_is_full(block);
    if (!block.barrier.whole_grid) return open_barrier(block);
    Launch& launch = *block.launch;
    block.at_grid_barrier = true;
    if (++launch.blocks_at_grid_barrier < launch.grid.volume()) return;
    launch.blocks_at_grid_barrier = 0;
    events::grid_barrier_opens();
    for (Block* resident : launch.resident) open_barrier(*resident);
}

}  // namespace

[[gnu::flatten]] Votes wait_at_barrier(Thread& thread, Caller caller, Barrier barrier, bool vote) {
    const InRuntime in_runtime;
    Block& block = *thread.block;
    thread.waits_at = caller;
    thread.path = path_to(thread, caller);
    if (block.arrived++ == 0) {
        block.first_waiter = &thread;
        block.barrier = barrier;
    }
    events::barrier_reached(thread);
    thread.waiting = Waiting::Barrier;
    block.votes += vote;
    if (block.arrived == block.alive) all_arrived(block);
    suspend(thread);
    return {block.last_votes, block.last_arrived};
}

void leave_barriers(Thread& thread) {
    Block& block = *thread.block;
    --block.alive;
    if (block.arrived != 0 && block.arrived == block.alive) all_arrived(block);
}

}  // namespace sim
