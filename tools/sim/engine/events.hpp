// What the engine announces while it runs. It only declares these functions.
// sim/checks/observers.cpp defines them, so the engine knows no check, and yet the calls are bound
// at compile time.
//
// Accesses and steps are not here: they go from the compiler's hooks straight to the checks.
#pragma once

#include "findings/message.hpp"
#include "sim/engine/launch.hpp"

namespace sim::events {

void launch_begins(Launch& launch);
void launch_ended(Launch& launch);
/// The sample of its blocks has run, and the others now run unchecked.
void sample_ended(Launch& launch);

void block_begins(Block& block);
/// Also for a block that did not get to its end, because the launch was stopped.
void block_ended(Block& block);

void thread_pauses(Thread& thread);
void thread_ended(Thread& thread);
/// Threads that waited for one another go on, or those that spin try again.
void round_passed();

void barrier_reached(Thread& thread);
/// All threads that have not ended are there.
void barrier_is_full(Block& block);
void barrier_opens(Block& block);
void grid_barrier_opens();

void warp_call_made(Thread& thread);
/// `lanes` is the warp's first thread, and `members` has a bit for each lane that takes part.
void warp_call_completes(Thread* lanes, unsigned members);

/// No thread of the block can go on. The launch then stops.
void deadlock(Block& block);

void region_created(Region& region);
void region_freed(Region& region);
void region_resized(Region& region);
/// A block's shared memory is set aside while other blocks run, or is put back.
void shared_memory_parked(Block& block, Region& region);
void shared_memory_restored(Block& block, Region& region);

void host_waited();

/// The simulator cannot go on, which is not the program's mistake.
[[noreturn]] void cannot_go_on(const findings::Message& why);

}  // namespace sim::events
