// Shuffles, votes and warp barriers. A call completes when every lane in its mask has made it.
#pragma once

#include "sim/engine/launch.hpp"

namespace sim {

/// Returns a shuffle's value. For other calls, the high half has a bit for each lane that took
/// part, and the low half for each whose value was not 0.
LaneValue call_warp(Thread& thread, Caller caller, const WarpRequest& request);

/// Waits until no other lane can catch up, and returns the lanes that are at the same place.
unsigned active_lanes(Thread& thread, Caller caller);

/// Once nothing else can run, answers the lanes that asked which are active. False if none had.
bool converge_warps(Block& block);

/// A thread has ended. Calls that waited only for it complete.
void leave_warp(Thread& thread);

inline unsigned first_lane(unsigned lanes) { return __builtin_ctz(lanes); }

template <class Action>
void for_lanes(Thread* lanes, unsigned members, const Action& action) {
    for (; members != 0; members &= members - 1) action(lanes[first_lane(members)]);
}

}  // namespace sim
