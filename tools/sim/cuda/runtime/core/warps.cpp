// Shuffles, votes and __syncwarp. A call completes when every lane in its mask has made it.
#include "sim/cuda/runtime/checks/ordering.hpp"
#include "sim/cuda/runtime/core/barriers.hpp"
#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/core/watchdog.hpp"
#include "sim/cuda/runtime/report/statistics.hpp"

namespace cudasim {
namespace {

// A shuffle from a lane outside the mask gives an undefined value. Right programs do that and then
// throw the value away, as the upper lanes of a reduction do. So it is followed from shuffle to
// shuffle, and is a mistake only when it reaches the first lane, whose result is the one used.
// That needs one variable and a step that halves; two shuffles by the same step mean two variables.
enum Undefined : std::uint8_t { Defined, Received, Used, NotFollowed };

Thread* lanes_of(Thread& thread) { return &thread - thread.lane(); }
unsigned first_lane(unsigned lanes) { return __builtin_ctz(lanes); }

template <class Action>
void for_lanes(Thread* lanes, unsigned members, const Action& action) {
    for (; members != 0; members &= members - 1) action(lanes[first_lane(members)]);
}

void report_undefined(Thread* lanes, const Warp& warp, const Thread& reader) {
    const unsigned source = 1U << reader.source;
    if ((warp.ended & source & reader.mask) != 0) {
        report_mask(reader, true,
                    text("reads from lane %u, which has already ended", reader.source),
                    &lanes[reader.source]);
    }
    report_mask(
        reader, true,
        text("reads from lane %u, which %s", reader.source,
             (warp.present & source) == 0 ? "this warp does not have" : "is not in the mask"));
}

void exchange(Thread* lanes, const Warp& warp, unsigned members) {
    unsigned spoiled = 0;
    for_lanes(lanes, members, [&](Thread& lane) {
        const bool goes_on = lane.step * 2 == lane.last_step;
        if (lane.step == lane.last_step) lane.undefined = NotFollowed;
        if (lane.undefined != NotFollowed) {
            const bool used = lane.undefined == Used || lane.value != lane.last_value;
            lane.undefined = lane.undefined != Defined && goes_on && used ? Used : Defined;
        }
        lane.last_value = lane.value;
        lane.last_step = lane.step;
        if (lane.undefined == Used) spoiled |= 1U << lane.lane();
    });
    const unsigned first = first_lane(members);
    const Thread& leader = lanes[first];
    const bool halves = leader.call == WarpCall::Down || leader.call == WarpCall::Xor;
    if (halves && (spoiled & (1U << first | 1U << leader.source)) != 0) {
        report_mask(leader, true, "builds its result from lanes that take no part in the shuffle");
    }
    for_lanes(lanes, members, [&](Thread& lane) {
        const unsigned source = 1U << lane.source;
        const bool missing = (members & source) == 0;
        if (missing && (lane.call == WarpCall::Index || (warp.ended & source & lane.mask) != 0)) {
            report_undefined(lanes, warp, lane);
        }
        lane.result = missing ? lane.value : lanes[lane.source].value;
        const bool doubtful = missing || (spoiled & source) != 0;
        if (halves && doubtful && lane.undefined == Defined) lane.undefined = Received;
    });
}

/// A lane that returned early is out of the warp. One that only went round the call is not.
void check_ended_lanes(Thread* lanes, const Thread& caller, unsigned ended) {
    for_lanes(lanes, ended, [&](const Thread& lane) {
        if (lane.returned_at != 0) return;
        report_mask(
            caller, caller.call != WarpCall::Sync,
            text("has lane %u in its mask, but that lane never makes the call", lane.lane()));
    });
}

void try_to_complete(Thread& thread) {
    Block& block = *thread.block;
    Warp& warp = block.warps[thread.id / 32];
    Thread* lanes = lanes_of(thread);
    const unsigned members = thread.mask & warp.present & ~warp.ended;
    if ((members & ~warp.waiting) != 0) return;
    bool agreed = true;
    unsigned votes = 0;
    for_lanes(lanes, members, [&](const Thread& lane) {
        agreed &= ((lane.mask ^ thread.mask) & warp.present) == 0 && lane.call == thread.call;
        votes |= unsigned{lane.value != 0} << lane.lane();
    });
    if (!agreed) return;
    if ((thread.mask & warp.ended) != 0) {
        check_ended_lanes(lanes, lanes[first_lane(members)], thread.mask & warp.ended);
    }
    if (thread.call >= WarpCall::Index) exchange(lanes, warp, members);
    order_lanes(block, warp, lanes, members);
    for_lanes(lanes, members, [&](Thread& lane) {
        if (lane.call < WarpCall::Index) lane.result = std::uint64_t{members} << 32 | votes;
        if (lane.call == WarpCall::Gather) {
            for_lanes(lanes, members,
                      [&](Thread& from) { lane.gathered[from.lane()] = from.value; });
        }
        make_ready(lane);
    });
    warp.waiting &= ~members;
    note_round();
}

LaneValue call_warp(Caller caller, WarpCall call, unsigned mask, LaneValue value) {
    if (mode != Mode::Device) return value;
    const InRuntime in_runtime;
    Thread& thread = *current;
    thread.waits_at = caller;
    thread.call = call;
    thread.mask = mask;
    thread.value = value;
    if ((mask >> thread.lane() & 1) == 0) report_mask(thread, true, "is not in its own mask");
    if (call != WarpCall::Sync) ++launch_totals.shuffles;
    thread.waiting = Waiting::Warp;
    thread.block->warps[thread.id / 32].waiting |= 1U << thread.lane();
    try_to_complete(thread);
    suspend();
    return thread.result;
}

struct Ballot {
    unsigned yes, members;
};

Ballot vote(Caller caller, unsigned mask, int predicate) {
    const LaneValue result = call_warp(caller, WarpCall::Vote, mask, predicate != 0);
    return {static_cast<unsigned>(result), static_cast<unsigned>(result >> 32)};
}

unsigned source_lane(Shuffle kind, unsigned lane, unsigned argument, unsigned width) {
    const unsigned start = lane & ~(width - 1);
    const unsigned step = argument % 32;
    switch (kind) {
        case Shuffle::Index: return start + (argument & (width - 1));
        case Shuffle::Up: return lane >= start + step ? lane - step : lane;
        case Shuffle::Down: return lane + step < start + width ? lane + step : lane;
        case Shuffle::Xor: return (lane ^ step) < start + width ? lane ^ step : lane;
    }
    return lane;
}

}  // namespace

void leave_warp(Thread& thread) {
    Warp& warp = thread.block->warps[thread.id / 32];
    warp.ended |= 1U << thread.lane();
    for_lanes(lanes_of(thread), warp.waiting, [](Thread& lane) {
        if (lane.waiting == Waiting::Warp) try_to_complete(lane);
    });
}

bool converge_warps(Block& block) {
    if (block.converging == 0) return false;
    for (unsigned start = 0; start < running->block_size; start += 32) {
        Thread* lanes = &block.threads[start];
        unsigned members = 0;
        for_lanes(lanes, block.warps[start / 32].present, [&](const Thread& lane) {
            if (lane.waiting != Waiting::Convergence) return;
            // Those earliest in the code go first, and may catch up with the rest.
            const Thread& leader = members == 0 ? lane : lanes[first_lane(members)];
            if (lane.waits_at.site < leader.waits_at.site) members = 0;
            if (members == 0 || lane.path == leader.path) members |= 1U << lane.lane();
        });
        for_lanes(lanes, members, [&](Thread& lane) {
            lane.result = members;
            --block.converging;
            make_ready(lane);
        });
    }
    note_round();
    return true;
}

LaneValue shuffle(Shuffle kind, unsigned mask, LaneValue value, int argument, int width) {
    if (mode != Mode::Device) return value;
    const auto call = static_cast<WarpCall>(int(WarpCall::Index) + int(kind));
    if (width < 1 || width > 32 || (width & (width - 1)) != 0) {
        const InRuntime in_runtime;
        current->waits_at = CUDASIM_CALLER;
        current->call = call;
        current->mask = mask;
        report_mask(*current, true, text("has a width of %d, not a power of two up to 32", width));
    }
    current->step = argument;
    current->source = source_lane(kind, current->lane(), argument, width);
    return call_warp(CUDASIM_CALLER, call, mask, value);
}

unsigned gather(unsigned mask, LaneValue value, LaneValue* values) {
    values[0] = value;
    if (mode != Mode::Device) return 1;
    current->gathered = values;
    return call_warp(CUDASIM_CALLER, WarpCall::Gather, mask, value) >> 32;
}

}  // namespace cudasim

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
void __syncwarp(unsigned mask) {
    cudasim::call_warp(CUDASIM_CALLER, cudasim::WarpCall::Sync, mask, 0);
}

unsigned __ballot_sync(unsigned mask, int predicate) {
    return cudasim::vote(CUDASIM_CALLER, mask, predicate).yes;
}

int __any_sync(unsigned mask, int predicate) {
    return cudasim::vote(CUDASIM_CALLER, mask, predicate).yes != 0;
}

int __all_sync(unsigned mask, int predicate) {
    const auto ballot = cudasim::vote(CUDASIM_CALLER, mask, predicate);
    return ballot.yes == ballot.members;
}

int __uni_sync(unsigned mask, int predicate) {
    const auto ballot = cudasim::vote(CUDASIM_CALLER, mask, predicate);
    return ballot.yes == 0 || ballot.yes == ballot.members;
}

unsigned __activemask() {
    using namespace cudasim;
    if (mode != Mode::Device) return 1;
    const InRuntime in_runtime;
    Thread& thread = *current;
    thread.waits_at = CUDASIM_CALLER;
    thread.path = path_to(thread, thread.waits_at);
    thread.waiting = Waiting::Convergence;
    ++thread.block->converging;
    suspend();
    return thread.result;
}
// NOLINTEND(bugprone-reserved-identifier)
