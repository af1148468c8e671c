#include "sim/engine/barriers.hpp"

#include "sim/engine/events.hpp"
#include "sim/engine/scheduler.hpp"

namespace sim {
namespace {

void open_barrier(Block& block) {
    events::barrier_opens(block);
    const LaneValue votes = std::uint64_t{block.arrived} << 32 | block.votes;
    for (unsigned id = 0; id < block.launch->block_size; ++id) {
        Thread& thread = block.threads[id];
        if (thread.waiting != Waiting::Barrier) continue;
        thread.result = votes;
        make_ready(thread);
    }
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
    return {static_cast<unsigned>(thread.result), static_cast<unsigned>(thread.result >> 32)};
}

void leave_barriers(Thread& thread) {
    Block& block = *thread.block;
    --block.alive;
    if (block.arrived != 0 && block.arrived == block.alive) all_arrived(block);
}

}  // namespace sim
