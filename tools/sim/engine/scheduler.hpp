// Runs a launch's threads as fibers on the calling thread, so that every run is the same.
//
// A thread runs until it must wait. One block runs at a time; more become resident only when the
// running ones wait for them.
#pragma once

#include "sim/engine/launch.hpp"

namespace sim {

/// What a front end calls: runs the launch, between the events that announce it.
void run_launch(Launch& launch);
void run_blocks(Launch& launch);

void make_ready(Thread& thread);
void make_all_ready(Block& block, Waiting waiting);

// These are for the running thread.

/// Stops the thread until something makes it ready.
void suspend(Thread& thread);
/// Lets the block's other threads go first.
void take_turn(Thread& thread);
/// Lets everything else go first, other blocks too: the thread is waiting for memory to change.
void wait_for_change(Thread& thread);
/// Likewise, and starts another block if fewer than `resident` are running.
void wait_for_blocks(Thread& thread, std::size_t resident);
[[noreturn]] void stop_launch(Thread& thread, Fault fault = Fault::None);
/// Ends the running thread at once, from any depth of calls.
[[noreturn]] void exit_thread(Thread& thread);

/// Whether the address is on the stack of any resident thread.
bool is_thread_stack(const Launch& launch, Address address);

}  // namespace sim
