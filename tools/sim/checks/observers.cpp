// Passes each of the engine's events on to the checks that need it.

#include "sim/checks/async_copies.hpp"
#include "sim/checks/barriers.hpp"
#include "sim/checks/bounds.hpp"
#include "sim/checks/debugger.hpp"
#include "sim/checks/device_output.hpp"
#include "sim/checks/hangs.hpp"
#include "sim/checks/interleaving.hpp"
#include "sim/checks/layouts.hpp"
#include "sim/checks/locals.hpp"
#include "sim/checks/masks.hpp"
#include "sim/checks/origins.hpp"
#include "sim/checks/progress.hpp"
#include "sim/checks/queued_work.hpp"
#include "sim/checks/races.hpp"
#include "sim/checks/recording.hpp"
#include "sim/checks/recursion.hpp"
#include "sim/checks/sampling.hpp"
#include "sim/checks/statistics.hpp"
#include "sim/checks/steps.hpp"
#include "sim/checks/suspicions.hpp"
#include "sim/engine/events.hpp"

namespace sim {

void take_slow_step(Thread& thread, Caller caller) {
    const InRuntime in_runtime;
    if (is_debugging) debug_step(thread);
    if (is_counting && !is_finding_loop) count_step(thread, caller);
    if (is_recording && !is_finding_loop) record_step(thread, caller);
    if (is_past_stack_mark(thread))
        note_depth(thread, caller, reinterpret_cast<Address>(__builtin_frame_address(0)));
    if (thread.fuel >= 0 && !is_out_of_stack(thread) && !is_finding_loop) return;
    watch(thread, caller);
    watches_every_step |= is_finding_loop;
    if (!is_finding_loop) end_time_slice(thread);
}

void events::launch_begins(Launch& launch) {
    choose_sample(launch);
    is_counting = settings().stats;
    if (settings().traced_launch) begin_recording(launch);
    watches_every_step = is_debugging || is_counting || is_recording;
    start_clock(launch);
    reset_watchdog();
    watch_recursion();
    start_progress();
}

void events::sample_ended(Launch& launch) { stop_checking(launch); }

void events::launch_ended(Launch& launch) {
    has_undecided_write = false;
    settle_suspicions(launch, Settle::Launch);
    check_layouts(launch);
    report_recursion(launch);
    if (is_recording) end_recording(launch);
    end_sample(launch);
    remember_kernel_uses(launch);
    if (is_following) follow_launch(launch);
    if (settings().stats) count_launch(launch);
    if (is_debugging) debug_launch_end(launch);
}

void events::block_begins(Block& block) {
    start_clocks(block);
    reset_habits(block);
    reset_bounds(block);
    newest_local.reset(block);
    reset_barrier_check(block);
    reset_mask_check(block);
    reset_async_copies(block);
    if (is_counting) begin_counting(block);
    if (is_recording) record_start(block);
    if (is_debugging) debug_block(block);
}

void events::block_ended(Block& block) {
    if (is_counting) end_counting(block);
    if (is_recording) record_end(block);
    drop_parked_shadows(block);
    if (block.launch->stopped) return;
    if (has_async_copies) report_unawaited_copy(block);
    settle_suspicions(*block.launch, Settle::Block);
    show_progress(*block.launch);
}

void events::thread_pauses(Thread& /*thread*/) {
    if (has_undecided_write) decide_write();
    if (is_recording) record_written_values();
    note_pause();
}

void events::thread_ended(Thread& thread) {
    if (has_undecided_write) decide_write();
    if (is_recording) record_written_values();
    if (thread.steps > step_limit) report_too_many_steps(thread);
    note_ended(thread);
    if (is_debugging) debug_thread_end(thread);
}

void events::round_passed() { note_round(); }

// An optimizer may make two calls of one barrier, which would look like two barriers.
void events::barrier_reached(Thread& thread) {
    if (thread.launch->is_checked()) check_arrival(thread);
}

void events::barrier_is_full(Block& block) {
    if (block.launch->is_checked()) check_all_arrived(block);
}

void events::barrier_opens(Block& block) {
    order_block(block);
    if (is_counting) count_barrier(block);
    if (is_recording) record_barrier(block);
}

void events::grid_barrier_opens() { order_grid(); }

void events::warp_call_made(Thread& thread) {
    check_own_mask(thread);
    const WarpCall call = thread.request.call;
    if (is_counting && call != WarpCall::Sync && call != WarpCall::Matrix) count_shuffle();
}

void events::warp_call_completes(Thread* lanes, unsigned members) {
    if (!lanes->launch->is_checked()) return;
    check_members(lanes, members);
    order_lanes(lanes, members);
}

void events::deadlock(Block& block) {
    if (!report_warp_deadlock(block)) report_missed_grid_barrier(block);
}

void events::region_created(Region& region) {
    region_uses.add(region).shadow = make_shadow(region.size);
    track_queued_work(region);
}

void events::region_freed(Region& region) {
    release_shadow(region_uses[region].shadow);
    region_uses[region].forbid_quick_access();
    forget_queued_work(region);
}

void events::region_resized(Region& region) { release_shadow(region_uses[region].shadow); }

void events::shared_memory_parked(Block& block, Region& region) { park_shadow(block, region); }
void events::shared_memory_restored(Block& block, Region& region) { restore_shadow(block, region); }

void events::host_waited() { flush_device_output(); }

void events::cannot_go_on(const Message& why) { give_up(why); }

}  // namespace sim
