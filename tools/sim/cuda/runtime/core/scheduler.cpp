#include "sim/cuda/runtime/core/scheduler.hpp"

#include <alloca.h>

#include <boost/context/detail/fcontext.hpp>
#include <cstring>

#include "sim/cuda/runtime/checks/races.hpp"
#include "sim/cuda/runtime/core/barriers.hpp"
#include "sim/cuda/runtime/core/block_order.hpp"
#include "sim/cuda/runtime/core/limits.hpp"
#include "sim/cuda/runtime/core/shared_memory.hpp"
#include "sim/cuda/runtime/core/watchdog.hpp"
#include "sim/cuda/runtime/report/recording.hpp"
#include "sim/cuda/runtime/report/statistics.hpp"
#include "sim/cuda/runtime/report/suspicions.hpp"

// Programs see these four as const.
#define CUDASIM_BUILTIN [[gnu::section("cudasim_builtins")]] constinit
CUDASIM_BUILTIN uint3 builtin_thread_index asm("threadIdx") = {};
CUDASIM_BUILTIN uint3 builtin_block_index asm("blockIdx") = {};
CUDASIM_BUILTIN dim3 builtin_block_size asm("blockDim");
CUDASIM_BUILTIN dim3 builtin_grid_size asm("gridDim");

namespace cudasim {
namespace {

// Boost's fiber class unwinds a fiber's stack when it is dropped, which a stopped kernel must not.
namespace fibers = boost::context::detail;

constinit fibers::fcontext_t scheduler_context = nullptr;

struct Spares {
    std::vector<Address> stacks;  ///< The last one freed is used first, while it is in the cache.
    std::vector<Block*> blocks;
};

Address take_stack() {
    constexpr std::size_t batch = 64;
    std::vector<Address>& stacks = the<Spares>().stacks;
    if (stacks.empty()) {
        const auto pages = reinterpret_cast<Address>(reserve_pages(batch * stack_size));
        for (std::size_t index = 0; index < batch; ++index) {
            stacks.push_back(pages + index * stack_size);
        }
    }
    const Address stack = stacks.back();
    stacks.pop_back();
    return stack;
}

void release_stack(Thread& thread) {
    if (thread.stack != 0) the<Spares>().stacks.push_back(thread.stack);
    thread.stack = 0;
}

/// Returns the next thread to run, set up and made current, or null.
Thread* next_ready(Block& block) {
    if (block.ready_count == 0) return nullptr;
    --block.ready_count;
    current = &block.threads[block.ready[block.first_ready++ % limits::threads_per_block]];
    builtin_thread_index = current->index;
    return current;
}

void end_thread(Thread& thread) {
    if (running->has_undecided_write) decide_write();
    running->steps += thread.steps + (fuel_quantum - thread.fuel);
    ++running->progress;
    thread.waiting = Waiting::Ended;
    leave_barriers(thread);
}

/// A fiber goes straight on to the next thread if that has not started, as most have not.
void run_fiber(fibers::transfer_t from) {
    scheduler_context = from.fctx;
    const Kernel& kernel = running->kernel;
    void* closure = __builtin_alloca_with_align(kernel.closure_size, 512);
    for (;;) {
        Thread& thread = *current;
        thread.fuel = fuel_quantum;
        std::memcpy(closure, kernel.closure, kernel.closure_size);
        mode = Mode::Device;
        kernel.run(closure);
        mode = Mode::Runtime;
        end_thread(thread);
        Block& block = *thread.block;
        const unsigned next = block.ready[block.first_ready % limits::threads_per_block];
        if (block.ready_count == 0 || block.threads[next].stack != 0) break;
        std::swap(next_ready(block)->stack, thread.stack);
    }
    fibers::jump_fcontext(scheduler_context, nullptr);
}

void run_until_blocked(Block& block) {
    do {
        while (Thread* thread = next_ready(block)) {
            if (thread->stack == 0) {
                thread->stack = take_stack();
                thread->context = fibers::make_fcontext(
                    reinterpret_cast<void*>(thread->stack + stack_size), stack_size, run_fiber);
            }
            const fibers::fcontext_t context = fibers::jump_fcontext(thread->context, nullptr).fctx;
            if (running->stopped) return;
            current->context = context;
            if (current->waiting == Waiting::Ended) release_stack(*current);
        }
    } while (converge_warps(block));
}

void admit(Launch& launch, std::uint64_t linear) {
    std::vector<Block*>& spares = the<Spares>().blocks;
    if (spares.empty()) spares.push_back(new Block);
    Block& block = *launch.resident.emplace_back(spares.back());
    spares.pop_back();
    static_cast<BlockHistory&>(block) = {};
    block.serial = next_block_serial++;
    block.index = unflatten(linear, launch.grid);
    block.alive = block.ready_count = launch.block_size;
    if (block.threads.size() < launch.block_size) block.threads.resize(launch.block_size);
    launch.started.push_back(linear);
    if (launch.recording) record_start(block);
    uint3 index{};
    for (unsigned id = 0; id < launch.block_size; ++id) {
        Thread& thread = block.threads[id];
        static_cast<ThreadHistory&>(thread) = {};
        thread.block = &block;
        thread.id = block.ready[id] = id;
        thread.index = index;
        block.warps[id / 32].present |= 1U << id % 32;
        if (++index.x == launch.block.x) index = {0, index.y + 1, index.z};
        if (index.y == launch.block.y) index = {0, 0, index.z + 1};
    }
    if (launch.counting && block.counter == nullptr) block.counter = new_warp_counter();
}

void retire(Launch& launch, Block& block) {
    if (block.alive != 0) {
        for (Thread& thread : block.threads) release_stack(thread);
    }
    if (launch.counting) flush_paths(block);
    if (launch.recording) record_end(block);
    block.polling.clear();
    drop_parked_memory(block);
    std::erase(launch.resident, &block);
    the<Spares>().blocks.push_back(&block);
}

/// Decides when threads that spin need a block that has not started. Most spins end without one.
class Patience {
public:
    bool is_exhausted(Launch& launch) {
        constexpr std::size_t most_threads = 1 << 17;
        const std::size_t resident = launch.resident.size();
        if (launch.progress != progress_) stalls_ = quiet_stalls_ = 0;
        if (launch.changes != changes_) quiet_stalls_ = 0;
        progress_ = launch.progress;
        changes_ = launch.changes;
        const bool wanted = resident < std::exchange(launch.wanted_blocks, 0);
        const bool stuck = ++quiet_stalls_ > 4 * resident || ++stalls_ > 256 * resident;
        if (stuck) stalls_ = quiet_stalls_ = 0;
        return wanted || (stuck && resident * std::max(launch.block_size, 64U) < most_threads);
    }

private:
    std::uint64_t progress_ = 0, changes_ = 0, stalls_ = 0, quiet_stalls_ = 0;
};

}  // namespace

std::uint64_t run_blocks(Launch& launch) {
    builtin_block_size = launch.block;
    builtin_grid_size = launch.grid;
    BlockOrder order(launch.grid, launch.cooperative);
    Patience patience;
    std::size_t turn = 0;
    const auto admit_next = [&](std::uint64_t linear) {
        if (linear == BlockOrder::none) return false;
        turn = launch.resident.size();
        admit(launch, linear);
        return true;
    };
    while (!launch.stopped && (!launch.resident.empty() || admit_next(order.next()))) {
        Block& block = *launch.resident[turn %= launch.resident.size()];
        builtin_block_index = block.index;
        restore_shared_memory(block);
        run_until_blocked(block);
        if (launch.stopped) break;
        if (block.alive == 0) {
            retire(launch, block);
            settle_suspicions(Settle::Block);
            order.show_progress(launch.kernel.name);
            continue;
        }
        ++turn;
        if (!block.polling.empty()) {
            for (Thread* thread : block.polling) make_ready(*thread);
            block.polling.clear();
            note_round();
            const bool for_order = launch.wanted_blocks != 0;
            if (patience.is_exhausted(launch))
                admit_next(for_order ? order.next() : order.lowest());
        } else if (!block.at_grid_barrier) {
            if (block.ready_count == 0) report_deadlock(block);
        } else if (!admit_next(order.next()) &&
                   launch.blocks_at_grid_barrier == launch.resident.size()) {
            report_deadlock(block);
        }
        if (launch.resident.size() > 1) park_shared_memory(block);
    }
    while (!launch.resident.empty()) retire(launch, *launch.resident.back());
    current = nullptr;
    return launch.started.size();
}

void make_ready(Thread& thread) {
    Block& block = *thread.block;
    thread.waiting = Waiting::No;
    block.ready[(block.first_ready + block.ready_count++) % limits::threads_per_block] = thread.id;
}

void suspend() {
    constexpr int steps_in_a_switch = 40;
    if (running->has_undecided_write) decide_write();
    current->fuel -= steps_in_a_switch;
    note_pause();
    scheduler_context = fibers::jump_fcontext(scheduler_context, nullptr).fctx;
}

void take_turn() {
    if (current->block->ready_count == 0) return;
    make_ready(*current);
    suspend();
}

void wait_for_change() {
    current->block->polling.push_back(current);
    suspend();
}

void wait_for_blocks(std::size_t resident) {
    running->wanted_blocks = resident;
    wait_for_change();
}

void stop_launch(cudaError_t fault) {
    mode = Mode::Runtime;
    running->stopped = true;
    running->fault = fault;
    fibers::jump_fcontext(scheduler_context, nullptr);
    __builtin_unreachable();
}

bool is_thread_stack(Address address) {
    for (const Block* block : running->resident) {
        for (const Thread& thread : block->threads) {
            if (thread.stack != 0 && address - thread.stack < stack_size) return true;
        }
    }
    for (const Address stack : the<Spares>().stacks) {
        if (address - stack < stack_size) return true;
    }
    return false;
}

bool on_device() { return mode == Mode::Device; }

void note_return() {
    if (mode == Mode::Device) current->returned_at = CUDASIM_CALLER.site;
}

}  // namespace cudasim
