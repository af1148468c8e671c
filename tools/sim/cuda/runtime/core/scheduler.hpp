// Runs a launch's threads as fibers on the calling thread, so that every run is the same.
//
// A thread runs until it must wait. One block runs at a time; more become resident only when the
// running ones wait for them.
#pragma once

#include "sim/cuda/runtime/core/launch.hpp"

// The linker's marks around the section that holds threadIdx and its kin.
extern char builtins_begin asm("__start_cudasim_builtins");
extern char builtins_end asm("__stop_cudasim_builtins");

namespace cudasim {

/// Returns the number of blocks that ran.
std::uint64_t run_blocks(Launch& launch);

void make_ready(Thread& thread);
/// Stops the current thread until something makes it ready.
void suspend();
/// Lets the block's other threads go first.
void take_turn();
/// Lets everything else go first, other blocks too: the thread is waiting for memory to change.
void wait_for_change();
/// Likewise, and starts another block if fewer than `resident` are running.
void wait_for_blocks(std::size_t resident);
/// Ends the launch from one of its threads. A fault other than cudaSuccess is sticky.
[[noreturn]] void stop_launch(cudaError_t fault);

/// Whether the address is on the stack of any resident thread.
bool is_thread_stack(Address address);
/// Whether it is inside threadIdx or one of its kin.
[[gnu::always_inline]] inline bool is_builtin_variable(Address address) {
    return address < reinterpret_cast<Address>(&builtins_end) &&
           address >= reinterpret_cast<Address>(&builtins_begin);
}

}  // namespace cudasim
