#include "sim/checks/masks.hpp"

#include <cstdio>

#include "findings/sentences/control.hpp"
#include "sim/checks/barriers.hpp"
#include "sim/engine/scheduler.hpp"
#include "sim/engine/warps.hpp"

namespace sim {
namespace {

// A shuffle from a lane outside the mask gives an undefined value. Right programs do that and then
// throw the value away, as the upper lanes of a reduction do. So it is followed from shuffle to
// shuffle, and is a mistake only when it reaches the first lane, whose result is the one used.
// That needs one variable and a step that halves; two shuffles by the same step mean two variables.
enum Undefined : std::uint8_t { Defined, Received, Used, NotFollowed };

struct LastShuffle {
    LaneValue value;
    unsigned step;
    Undefined undefined;
};
constinit PerThread<LastShuffle> last_shuffles;

Message call_name(WarpCall call) {
    return call == WarpCall::Sync     ? say::kWarpSync
           : call == WarpCall::Matrix ? say::kMatrixOperation
           : call < WarpCall::Index   ? say::kWarpVote
                                      : say::kWarpShuffle;
}

std::string mask_text(unsigned mask) {
    char text[16];
    std::snprintf(text, sizeof text, "0x%08x", mask);
    return text;
}

Draft mask_draft(const Thread& thread, Message problem) {
    problem.fields.emplace_back("call", call_name(thread.request.call));
    problem.fields.emplace_back("mask", mask_text(thread.request.mask));
    return waiting_draft(thread, std::move(problem));
}

[[noreturn]] void report_undefined(Thread* lanes, const Warp& warp, Thread& reader) {
    const unsigned lane = reader.request.source;
    if (((warp.ended & reader.request.mask) >> lane & 1) != 0) {
        report_mask(reader, say::kLaneEnded({{"lane", lane}}), &lanes[lane]);
    }
    report_mask(reader, ((warp.present >> lane & 1) == 0 ? say::kNoSuchLane
                                                         : say::kLaneNotInMask)({{"lane", lane}}));
}

void check_shuffle(Thread* lanes, const Warp& warp, unsigned members) {
    unsigned spoiled = 0;
    for_lanes(lanes, members, [&](const Thread& lane) {
        LastShuffle& last = last_shuffles[lane];
        const WarpRequest& now = lane.request;
        if (now.step == last.step) last.undefined = NotFollowed;
        if (last.undefined != NotFollowed) {
            const bool goes_on = now.step * 2 == last.step;
            const bool used = last.undefined == Used || now.value != last.value;
            last.undefined = last.undefined != Defined && goes_on && used ? Used : Defined;
        }
        last.value = now.value;
        last.step = now.step;
        if (last.undefined == Used) spoiled |= 1U << lane.lane();
    });
    Thread& leader = lanes[first_lane(members)];
    const bool halves =
        leader.request.call == WarpCall::Down || leader.request.call == WarpCall::Xor;
    if (halves && (spoiled & (1U << leader.lane() | 1U << leader.request.source)) != 0) {
        report_mask(leader, say::kResultFromAbsentLanes);
    }
    for_lanes(lanes, members, [&](Thread& lane) {
        const unsigned source = 1U << lane.request.source;
        const bool missing = (members & source) == 0;
        if (missing && (lane.request.call == WarpCall::Index ||
                        (warp.ended & source & lane.request.mask) != 0)) {
            report_undefined(lanes, warp, lane);
        }
        Undefined& undefined = last_shuffles[lane].undefined;
        if (halves && (missing || (spoiled & source) != 0) && undefined == Defined)
            undefined = Received;
    });
}

/// A lane that returned early is out of the warp. One that only went round the call is not.
void check_ended_lane(Thread& caller, const Thread& ended) {
    if (ended.returned_at != 0) return;
    const Message problem = say::kLaneNeverCalls({{"lane", ended.lane()}});
    if (caller.request.call != WarpCall::Sync) report_mask(caller, problem);
    const findings::MistakeKey key{Kind::Barrier, path_to(caller, caller.waits_at)};
    if (is_repeat(key)) return;
    Draft draft = mask_draft(caller, problem);
    draft.severity = Severity::Warning;
    publish(key, draft);
}

void report_waiting_lane(const Thread& thread, const Thread& other) {
    const findings::Template& problem = thread.request.call == WarpCall::Matrix
                                            ? say::kMatrixLaneElsewhere
                                        : other.waiting == Waiting::Warp ? say::kLaneAtOtherCall
                                                                         : say::kLaneAtBarrier;
    Draft draft = mask_draft(thread, problem({{"lane", other.lane()},
                                              {"other_call", call_name(other.request.call)},
                                              {"other_mask", mask_text(other.request.mask)}}));
    draft.notes.push_back({backtrace_of(other, other.waits_at), say::kWhereLaneWaits});
    publish_broken(draft);
}

/// A matrix operation has no mask: all 32 lanes must make the very same call.
void check_whole_warp(Thread* lanes, unsigned members) {
    Thread& leader = lanes[first_lane(members)];
    if (members != ~0U) {
        const Thread& absent = lanes[first_lane(~members)];
        if ((leader.block->warps[leader.warp()].present & ~members) == 0)
            report_mask(leader, say::kMatrixInPartialWarp({{"count", first_lane(~members)}}));
        report_mask(leader, say::kMatrixLaneEnded({{"lane", absent.lane()}}), &absent);
    }
    const std::uint64_t path = path_to(leader, leader.waits_at);
    for_lanes(lanes, members, [&](const Thread& lane) {
        if (path_to(lane, lane.waits_at) == path) return;
        report_waiting_lane(leader, lane);
        stop_launch(leader);
    });
}

}  // namespace

void reset_mask_check(const Block& block) { last_shuffles.reset(block); }

void check_own_mask(Thread& thread) {
    if ((thread.request.mask >> thread.lane() & 1) == 0) report_mask(thread, say::kNotInOwnMask);
}

void check_members(Thread* lanes, unsigned members) {
    Thread& leader = lanes[first_lane(members)];
    if (leader.request.call == WarpCall::Matrix) return check_whole_warp(lanes, members);
    const Warp& warp = leader.block->warps[leader.warp()];
    for_lanes(lanes, leader.request.mask & warp.ended,
              [&](const Thread& lane) { check_ended_lane(leader, lane); });
    if (leader.request.call >= WarpCall::Index) check_shuffle(lanes, warp, members);
}

bool report_warp_deadlock(const Block& block) {
    for (unsigned id = 0; id < block.launch->block_size; ++id) {
        const Thread& thread = block.threads[id];
        if (thread.waiting != Waiting::Warp) continue;
        const Warp& warp = block.warps[thread.warp()];
        for (unsigned rest = thread.request.mask & warp.present & ~warp.ended; rest != 0;
             rest &= rest - 1) {
            const Thread& other = block.threads[id - thread.lane() + first_lane(rest)];
            const bool in_warp_call = other.waiting == Waiting::Warp;
            if (in_warp_call && other.request.mask == thread.request.mask &&
                other.request.call == thread.request.call)
                continue;
            report_waiting_lane(thread, other);
            return true;
        }
    }
    return false;
}

void report_mask(Thread& thread, const Message& problem, const Thread* other) {
    Draft draft = mask_draft(thread, problem);
    if (other != nullptr) draft.notes.push_back({{other->returned_at}, say::kTheReturn});
    publish_broken(draft);
    stop_launch(thread);
}

}  // namespace sim
