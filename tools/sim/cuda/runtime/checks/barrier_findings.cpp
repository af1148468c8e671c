// What to say about barriers and warp calls that not everyone reaches.
#include "sim/cuda/runtime/core/barriers.hpp"
#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/report/suspicions.hpp"

namespace cudasim {
namespace {

constexpr const char* barrier_advice =
    "Every thread of a block must reach the same barrier the same number of times, or a GPU may "
    "hang or go on too early. Move the barrier out of the branch, or give all threads the same "
    "number of turns of the loop.";
constexpr const char* mask_advice =
    "Every lane in the mask must make the call with that mask, and a shuffle can read only from "
    "those lanes. Keep the whole warp in the call, with a neutral value in spare lanes, or make "
    "the mask with __ballot_sync before the branch.";

Trace waiting_trace(const Thread& thread) { return trace_from(thread, thread.waits_at); }

/// Adds a note for the call that led there, if the barrier is in a helper function.
Draft barrier_draft(const Thread& waiter, const std::string& message, const char* advice) {
    Draft draft{
        Kind::Barrier, waiting_trace(waiter), message, advice, {}, launch_context(waiter.block)};
    const findings::Place place = place_of(draft.trace);
    for (const Address site : draft.trace) {
        const findings::Place outer = place_of({site});
        if (outer.line != 0 && outer != place) draft.notes = {{{site}, "called from here"}};
    }
    return draft;
}

void publish_broken(const Draft& draft) {
    drop_suspicions();
    running->has_undecided_write = false;
    publish(draft);
    running->stopped = true;
}

/// How deep in branches and loops a barrier lies, going by the source's indentation. Of two
/// barriers that should have been one, the deeper is the one that some threads miss.
std::size_t nesting(const Thread& thread) {
    std::size_t depth = 0;
    for (const findings::Place& place : places_of(waiting_trace(thread))) {
        const std::string line = findings::source_line_on_disk(place).value_or("");
        const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
        const std::string_view code = std::string_view(line).substr(indent);
        depth += indent + (code.starts_with("if") || code.starts_with("for") ? 4 : 0);
    }
    return depth;
}

const char* call_name(WarpCall call) {
    return call == WarpCall::Sync ? "__syncwarp" : call < WarpCall::Index ? "warp vote" : "shuffle";
}

Draft mask_draft(const Thread& thread, const std::string& problem) {
    return barrier_draft(thread,
                         text("in this %s with mask 0x%08x, %s %s", call_name(thread.call),
                              thread.mask, thread_name(thread).c_str(), problem.c_str()),
                         mask_advice);
}

}  // namespace

void report_different_barriers(const Thread& first, const Thread& second) {
    const bool first_is_deeper = nesting(first) != nesting(second)
                                     ? nesting(first) > nesting(second)
                                     : first.waits_at.site <= second.waits_at.site;
    const Thread& deeper = first_is_deeper ? first : second;
    const Thread& other = first_is_deeper ? second : first;
    Trace elsewhere = waiting_trace(other);
    const bool same_line = place_of(elsewhere) == place_of(waiting_trace(deeper));
    Draft draft =
        barrier_draft(deeper,
                      text("%s waits at this barrier, but %s %s", thread_name(deeper).c_str(),
                           thread_name(other).c_str(),
                           first.path == second.path ? "is there in another turn of the loop"
                           : same_line               ? "came to it through another call"
                                                     : "waits at another one"),
                      barrier_advice);
    while (same_line && elsewhere.size() > 1 && place_of(elsewhere) == place_of(draft.trace)) {
        elsewhere.erase(elsewhere.begin());
    }
    if (first.path != second.path) {
        draft.notes.push_back({elsewhere, same_line ? "the other call" : "the other barrier"});
    }
    publish_broken(draft);
    stop_launch(cudaSuccess);
}

void report_skipped_barrier(const Thread& waiter, const Thread& ended) {
    Draft draft = barrier_draft(
        waiter,
        text("%s waits at this barrier, but %s %s without reaching it", thread_name(waiter).c_str(),
             thread_name(ended).c_str(), ended.returned_at != 0 ? "returns" : "ends"),
        barrier_advice);
    if (ended.returned_at != 0) draft.notes.push_back({{ended.returned_at}, "the return"});
    publish_broken(draft);
    stop_launch(cudaSuccess);
}

void warn_of_early_return(const Thread& waiter, const Thread& ended) {
    const findings::MistakeKey key{Kind::Barrier, waiter.path, ended.returned_at};
    if (is_repeat(key)) return;
    Draft draft = barrier_draft(
        waiter, thread_name(ended) + " returns before this barrier, which the others wait at",
        "Today's NVIDIA GPUs go on without threads that have ended, but those threads do none of "
        "the block's shared work, and in OpenCL this can hang. Guard the work with an `if`, and "
        "let every thread reach the barrier.");
    draft.notes.push_back({{ended.returned_at}, "the return"});
    draft.severity = Severity::Warning;
    publish(key, draft);
}

void report_plain_grid_sync(const Thread& thread) {
    Draft draft = barrier_draft(
        thread, "the grid is synchronized, but the launch was not cooperative",
        "With <<< >>> the blocks may not all be running at once. Launch the kernel with "
        "cudaLaunchCooperativeKernel, or split it into two kernels.");
    draft.notes.push_back({launch_history().back().trace, "the launch"});
    publish_broken(draft);
    stop_launch(cudaErrorLaunchFailure);
}

void report_mask(const Thread& thread, bool is_error, const std::string& problem,
                 const Thread* other) {
    const findings::MistakeKey key{Kind::Barrier, path_to(thread, thread.waits_at)};
    if (!is_error && is_repeat(key)) return;
    Draft draft = mask_draft(thread, problem);
    if (other != nullptr && other->returned_at != 0) {
        draft.notes.push_back({{other->returned_at}, "the return"});
    }
    if (!is_error) {
        draft.severity = Severity::Warning;
        return publish(key, draft);
    }
    publish_broken(draft);
    stop_launch(cudaSuccess);
}

void report_deadlock(Block& block) {
    for (unsigned id = 0; id < running->block_size; ++id) {
        const Thread& thread = block.threads[id];
        if (thread.waiting != Waiting::Warp) continue;
        const Warp& warp = block.warps[id / 32];
        for (unsigned rest = thread.mask & warp.present & ~warp.ended; rest != 0;
             rest &= rest - 1) {
            const Thread& other = block.threads[id / 32 * 32 + __builtin_ctz(rest)];
            const bool in_warp_call = other.waiting == Waiting::Warp;
            if (in_warp_call && other.mask == thread.mask && other.call == thread.call) continue;
            Draft draft = mask_draft(
                thread,
                text("waits for lane %u, which is at %s", other.lane(),
                     in_warp_call
                         ? text("a %s with mask 0x%08x", call_name(other.call), other.mask).c_str()
                         : "a barrier"));
            draft.notes.push_back({waiting_trace(other), "where that lane waits"});
            return publish_broken(draft);
        }
    }
    publish_broken(barrier_draft(*block.first_waiter,
                                 "this block waits for the whole grid, but another block has ended",
                                 "Every thread of the grid must reach a grid-wide barrier."));
}

}  // namespace cudasim
