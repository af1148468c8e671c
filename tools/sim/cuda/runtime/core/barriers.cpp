#include "sim/cuda/runtime/core/barriers.hpp"

#include "sim/cuda/runtime/checks/ordering.hpp"
#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/core/watchdog.hpp"
#include "sim/cuda/runtime/report/recording.hpp"
#include "sim/cuda/runtime/report/statistics.hpp"

namespace cudasim {
namespace {

constexpr unsigned grid_barrier = 1;

void release(Block& block) {
    order_block(block);
    if (running->counting) count_barrier(block);
    if (running->recording) record_barrier(block);
    const LaneValue votes = std::uint64_t{block.arrived} << 32 | block.votes;
    for (unsigned id = 0; id < running->block_size; ++id) {
        Thread& thread = block.threads[id];
        if (thread.waiting != Waiting::Barrier) continue;
        thread.result = votes;
        make_ready(thread);
    }
    block.arrived = block.votes = 0;
    block.at_grid_barrier = false;
    ++block.barriers_passed;
    note_round();
}

void all_arrived(Block& block) {
    const Thread& waiter = *block.first_waiter;
    if (block.left_late != nullptr) report_skipped_barrier(waiter, *block.left_late);
    if (block.left_early != nullptr && block.barriers_passed == 0) {
        warn_of_early_return(waiter, *block.left_early);
    }
    if (waiter.source != grid_barrier) return release(block);
    block.at_grid_barrier = true;
    if (++running->blocks_at_grid_barrier < running->block_count()) return;
    running->blocks_at_grid_barrier = 0;
    running->grid_time = ++running->now;
    for (Block* resident : running->resident) release(*resident);
}

struct Votes {
    unsigned yes, all;
};

Votes wait_at_barrier(Caller caller, bool vote, unsigned kind = 0) {
    if (mode != Mode::Device) return {vote, 1};
    const InRuntime in_runtime;
    Thread& thread = *current;
    Block& block = *thread.block;
    thread.waits_at = caller;
    thread.path = path_to(thread, caller);
    thread.source = kind;
    if (kind == grid_barrier && !running->cooperative) report_plain_grid_sync(thread);
    if (block.arrived++ == 0) block.first_waiter = &thread;
    if (thread.path != block.first_waiter->path || thread.turns != block.first_waiter->turns) {
        report_different_barriers(*block.first_waiter, thread);
    }
    thread.waiting = Waiting::Barrier;
    block.votes += vote;
    if (block.arrived == block.alive) all_arrived(block);
    suspend();
    return {static_cast<unsigned>(thread.result), static_cast<unsigned>(thread.result >> 32)};
}

}  // namespace

std::uint64_t path_to(const Thread& thread, Caller caller) {
    std::uint64_t path = caller.site;
    for (Address frame = caller.frame; frame - thread.stack < stack_size - 2 * sizeof frame;) {
        const auto* saved = reinterpret_cast<const Address*>(frame);
        if (saved[0] <= frame) break;
        if (saved[0] - thread.stack < stack_size) path = path * 0x9e3779b97f4a7c15 + saved[1];
        frame = saved[0];
    }
    return path;
}

void leave_barriers(Thread& thread) {
    Block& block = *thread.block;
    --block.alive;
    Thread*& example =
        thread.returned_at != 0 && block.barriers_passed == 0 ? block.left_early : block.left_late;
    if (example == nullptr) example = &thread;
    leave_warp(thread);
    if (block.arrived != 0 && block.arrived == block.alive) all_arrived(block);
}

Turns::Turns() {
    if (mode == Mode::Device) outer_ = current->turns;
}

Turns::~Turns() {
    if (mode == Mode::Device) current->turns = outer_;
}

void Turns::next() {
    if (mode == Mode::Device) current->turns = outer_ * 0x9e3779b97f4a7c15 + ++count_;
}

void sync_grid() { wait_at_barrier(CUDASIM_CALLER, false, grid_barrier); }
bool is_cooperative_launch() { return running != nullptr && running->cooperative; }

}  // namespace cudasim

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
void __syncthreads() { cudasim::wait_at_barrier(CUDASIM_CALLER, false); }

int __syncthreads_count(int predicate) {
    return static_cast<int>(cudasim::wait_at_barrier(CUDASIM_CALLER, predicate != 0).yes);
}

int __syncthreads_and(int predicate) {
    const auto votes = cudasim::wait_at_barrier(CUDASIM_CALLER, predicate != 0);
    return votes.yes == votes.all;
}

int __syncthreads_or(int predicate) {
    return cudasim::wait_at_barrier(CUDASIM_CALLER, predicate != 0).yes != 0;
}
// NOLINTEND(bugprone-reserved-identifier)
