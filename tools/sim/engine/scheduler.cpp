#include "sim/engine/scheduler.hpp"

#include <boost/context/detail/fcontext.hpp>
#include <span>
#include <utility>

#include "sim/engine/barriers.hpp"
#include "sim/engine/block_order.hpp"
#include "sim/engine/events.hpp"
#include "sim/engine/limits.hpp"
#include "sim/engine/shared_memory.hpp"
#include "sim/engine/slots.hpp"
#include "sim/engine/warps.hpp"

namespace sim {
namespace {

// Boost's fiber class unwinds a fiber's stack when it is dropped, which a stopped kernel must not.
namespace fibers = boost::context::detail;

constinit fibers::fcontext_t scheduler_context = nullptr;

struct Spares {
    std::vector<Address> stacks;  ///< The last one freed is used first, while it is in the cache.
    std::vector<Block*> blocks;
    std::vector<std::uint32_t> slots;  ///< Those that blocks of this launch have given back.
};

[[gnu::noinline]] Address take_stack() {
    constexpr std::size_t kBatch = 64;
    std::vector<Address>& stacks = the<Spares>().stacks;
    if (stacks.empty()) {
        const auto pages = reinterpret_cast<Address>(reserve_pages(kBatch * kStackSize));
        for (std::size_t index = 0; index < kBatch; ++index) {
            stacks.push_back(pages + index * kStackSize);
        }
    }
    const Address stack = stacks.back();
    stacks.pop_back();
    return stack;
}

[[gnu::noinline]] void release_stack(Thread& thread) {
    if (thread.stack != 0) the<Spares>().stacks.push_back(thread.stack);
    thread.stack = 0;
}

Thread* first_ready(Block& block) {
    if (block.ready_count == 0) return nullptr;
    return &block.threads[block.ready[block.first_ready % limits::kThreadsPerBlock]];
}

/// The stacks of a whole block do not fit in the first cache.
void prefetch(const Block& block, unsigned ahead) {
    constexpr std::size_t kLine = 64;
    const unsigned id = block.ready[(block.first_ready + ahead) % limits::kThreadsPerBlock];
    const auto* top = static_cast<const char*>(block.threads[id].context);
    for (std::size_t at = 0; at < 5 * kLine; at += kLine) __builtin_prefetch(top + at);
}

/// Keeps the context that has just been left: that of the thread in `data`, or the scheduler's.
fibers::transfer_t keep_context(fibers::transfer_t from) {
    auto* const left = static_cast<Thread*>(from.data);
    if (left == nullptr) {
        scheduler_context = from.fctx;
    } else if (left->waiting == Waiting::Ended) {
        release_stack(*left);
    } else {
        left->context = from.fctx;
    }
    return from;
}

void run_fiber(fibers::transfer_t from);

/// Goes straight from one thread to the next, or to the scheduler if `to` is null. The jump that
/// runs a function on top lets the processor go on predicting returns.
[[gnu::always_inline]] inline void switch_to(Thread* to, Thread* from) {
    if (to == nullptr || to->stack != 0) {
        fibers::ontop_fcontext(to == nullptr ? scheduler_context : to->context, from, keep_context);
        return;
    }
    to->stack = take_stack();
    auto* const top = reinterpret_cast<void*>(to->stack + kStackSize);
    fibers::jump_fcontext(fibers::make_fcontext(top, kStackSize, run_fiber), from);
}

/// Returns the next thread to run, made the running one, or null.
Thread* next_ready(Block& block) {
    if (block.ready_count == 0) return nullptr;
    running_thread = first_ready(block);
    --block.ready_count;
    ++block.first_ready;
    *block.launch->thread_index = running_thread->index;
    return running_thread;
}

void end_thread(Thread& thread) {
    thread.steps += kFuelQuantum - std::exchange(thread.fuel, kFuelQuantum);
    events::thread_ended(thread);
    thread.launch->steps += thread.steps;
    ++thread.launch->progress;
    thread.waiting = Waiting::Ended;
    leave_warp(thread);
    leave_barriers(thread);
}

/// A fiber goes straight on to the next thread if that has not started, as most have not.
void run_fiber(fibers::transfer_t from) {
    keep_context(from);
    const Launch& launch = *running_thread->launch;
    void* closure = __builtin_alloca_with_align(launch.closure_size, 512);
    const ThreadFunction run =
        launch.is_checked() || launch.run_unchecked == nullptr ? launch.run : launch.run_unchecked;
    for (;;) {
        Thread& thread = *running_thread;
        std::memcpy(closure, launch.closure, launch.closure_size);
        mode = Mode::Device;
        run(closure);
        mode = Mode::Runtime;
        end_thread(thread);
        Block& block = *thread.block;
        if (block.ready_count == 0 || first_ready(block)->stack != 0) break;
        std::swap(next_ready(block)->stack, thread.stack);
    }
    Thread* const ended = running_thread;
    switch_to(next_ready(*ended->block), ended);
}

void run_until_blocked(Block& block) {
    do {
        if (Thread* thread = next_ready(block)) switch_to(thread, nullptr);
        if (block.launch->stopped) return;
    } while (converge_warps(block));
}

void admit(Launch& launch, std::uint64_t number) {
    Spares& spares = the<Spares>();
    if (spares.blocks.empty()) spares.blocks.push_back(new Block);
    if (spares.slots.empty()) spares.slots.push_back(launch.resident.size());
    Block& block = *launch.resident.emplace_back(spares.blocks.back());
    static_cast<BlockState&>(block) = {};
    block.launch = &launch;
    block.serial = launch.first_block + launch.started.size();
    block.slot = spares.slots.back();
    block.number = launch.started.emplace_back(number);
    block.index = launch.grid.cell(number);
    block.alive = block.ready_count = launch.block_size;
    spares.blocks.pop_back();
    spares.slots.pop_back();

    if (block.threads.size() < launch.block_size) block.threads.resize(launch.block_size);
    Dim3 index{};
    for (unsigned id = 0; id < launch.block_size; ++id) {
        Thread& thread = block.threads[id];
        thread.fuel = kFuelQuantum;
        thread.steps = thread.returned_at = 0;
        thread.launch = &launch;
        thread.block = &block;
        thread.slot = block.slot * launch.block_size + id;
        thread.id = block.ready[id] = id;
        thread.waiting = Waiting::No;
        thread.index = index;
        block.warps[thread.warp()].present |= 1U << thread.lane();
        if (++index.x == launch.block.x) index = {0, index.y + 1, index.z};
        if (index.y == launch.block.y) index = {0, 0, index.z + 1};
    }
    events::block_begins(block);
}

void retire(Block& block) {
    if (block.alive != 0) {
        for (Thread& thread : block.threads) release_stack(thread);
    }
    events::block_ended(block);
    block.polling.clear();
    block.parked.clear();
    std::erase(block.launch->resident, &block);
    the<Spares>().blocks.push_back(&block);
    the<Spares>().slots.push_back(block.slot);
}

/// Decides when threads that spin need a block that has not started. Most spins end without one.
class Patience {
public:
    bool is_exhausted(Launch& launch) {
        const std::size_t resident = launch.resident.size();
        if (launch.progress != progress_) stalls_ = quiet_stalls_ = 0;
        if (launch.changes != changes_) quiet_stalls_ = 0;
        progress_ = launch.progress;
        changes_ = launch.changes;
        const bool wanted = resident < std::exchange(launch.wanted_blocks, 0);
        const bool stuck = ++quiet_stalls_ > 4 * resident || ++stalls_ > 256 * resident;
        if (stuck) stalls_ = quiet_stalls_ = 0;
        const bool has_room =
            resident * std::max(launch.block_size, 64U) < kMostResidentThreads / 2;
        return wanted || (stuck && has_room && launch.earlier_blocks_run);
    }

private:
    std::uint64_t progress_ = 0, changes_ = 0, stalls_ = 0, quiet_stalls_ = 0;
};

/// Lets the threads that spin try again. Returns whether there were any.
bool wake_polling(Block& block) {
    if (block.polling.empty()) return false;
    for (Thread* thread : block.polling) make_ready(*thread);
    block.polling.clear();
    events::round_passed();
    return true;
}

void stop_at_deadlock(Block& block) {
    events::deadlock(block);
    block.launch->stopped = true;
}

/// Runs the blocks that `order` gives, and any others that those wait for.
void run_in_order(Launch& launch, BlockOrder& order) {
    Patience patience;
    std::size_t turn = 0;
    const auto admit_next = [&](std::uint64_t number) {
        if (number == BlockOrder::kNone) return false;
        turn = launch.resident.size();
        admit(launch, number);
        return true;
    };
    while (!launch.stopped && (!launch.resident.empty() || admit_next(order.next()))) {
        Block& block = *launch.resident[turn %= launch.resident.size()];
        *launch.block_index = block.index;
        restore_shared_memory(block);
        run_until_blocked(block);
        if (launch.stopped) break;
        if (block.alive == 0) {
            retire(block);
            continue;
        }
        ++turn;
        if (wake_polling(block)) {
            const bool for_order = launch.wanted_blocks != 0;
            if (patience.is_exhausted(launch))
                admit_next(for_order ? order.next() : order.lowest());
        } else if (!block.at_grid_barrier) {
            if (block.ready_count == 0) stop_at_deadlock(block);
        } else if (!admit_next(order.next()) &&
                   launch.blocks_at_grid_barrier == launch.resident.size()) {
            stop_at_deadlock(block);
        }
        if (launch.resident.size() > 1) park_shared_memory(block);
    }
}

/// Blocks that the sample left out run one at a time, lowest first, so none waits for an earlier one.
void run_unchecked(Launch& launch, BlockOrder& order) {
    for (std::uint64_t number = 0; (number = order.lowest()) != BlockOrder::kNone;) {
        if (launch.unchecked_blocks++ == 0) events::sample_ended(launch);
        admit(launch, number);
        Block& block = *launch.resident.back();
        *launch.block_index = block.index;
        do {
            run_until_blocked(block);
        } while (!launch.stopped && wake_polling(block));
        if (!launch.stopped && block.alive != 0) stop_at_deadlock(block);
        if (launch.stopped) return;
        retire(block);
    }
}

}  // namespace

void run_blocks(Launch& launch) {
    BlockOrder order(launch.grid, launch.cooperative ? 0 : launch.sample_size);
    run_in_order(launch, order);
    if (launch.runs_all_blocks && launch.started.size() < launch.grid.volume() && !launch.stopped) {
        if (launch.has_spun) {
            order.add_the_rest();
            run_in_order(launch, order);
        } else {
            run_unchecked(launch, order);
        }
    }
    while (!launch.resident.empty()) retire(*launch.resident.back());
    the<Spares>().slots.clear();
    running_thread = nullptr;
}

void make_ready(Thread& thread) {
    Block& block = *thread.block;
    thread.waiting = Waiting::No;
    block.ready[(block.first_ready + block.ready_count++) % limits::kThreadsPerBlock] = thread.id;
}

void make_all_ready(Block& block, Waiting waiting) {
    unsigned end = block.first_ready + block.ready_count;
    for (Thread& thread : std::span(block.threads).first(block.launch->block_size)) {
        if (thread.waiting != waiting) continue;
        thread.waiting = Waiting::No;
        block.ready[end++ % limits::kThreadsPerBlock] = thread.id;
    }
    block.ready_count = end - block.first_ready;
}

void suspend(Thread& thread) {
    constexpr int kStepsInASwitch = 40;
    events::thread_pauses(thread);
    thread.fuel -= kStepsInASwitch;
    Block& block = *thread.block;
    if (block.ready_count > 2) prefetch(block, 2);
    if (Thread* next = next_ready(block); next != &thread) switch_to(next, &thread);
}

void take_turn(Thread& thread) {
    if (thread.block->ready_count == 0) return;
    make_ready(thread);
    suspend(thread);
}

void wait_for_change(Thread& thread) {
    thread.block->polling.push_back(&thread);
    suspend(thread);
}

void wait_for_blocks(Thread& thread, std::size_t resident) {
    thread.launch->wanted_blocks = resident;
    wait_for_change(thread);
}

void exit_thread(Thread& thread) {
    mode = Mode::Runtime;
    end_thread(thread);
    switch_to(next_ready(*thread.block), &thread);
    __builtin_unreachable();
}

void stop_launch(Thread& thread, Fault fault) {
    mode = Mode::Runtime;
    thread.launch->stopped = true;
    thread.launch->fault = fault;
    fibers::jump_fcontext(scheduler_context, nullptr);
    __builtin_unreachable();
}

bool is_thread_stack(const Launch& launch, Address address) {
    for (const Block* block : launch.resident) {
        for (const Thread& thread : block->threads) {
            if (thread.stack != 0 && thread.has_on_stack(address)) return true;
        }
    }
    for (const Address stack : the<Spares>().stacks) {
        if (address - stack < kStackSize) return true;
    }
    return false;
}

}  // namespace sim
