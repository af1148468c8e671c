// The counts of docs/counts.md. Paths through kernels are recorded only under --stats.
#pragma once

#include "findings/warp_counter.hpp"
#include "sim/cuda/runtime/core/launch.hpp"

namespace cudasim {

struct LaunchTotals {
    std::uint64_t barriers, shuffles, pageable_copies, event_times;
};
inline constinit LaunchTotals launch_totals{};

/// In the terms of the counter of warps.
unsigned depth_of(const Thread& thread, Caller caller);
findings::Space space_of(const Region& region);
findings::Operation operation_of(std::uint8_t flags);

findings::WarpCounter* new_warp_counter();
void count_step(const Thread& thread, Caller caller);
void count_access(const Thread& thread, const Region& region, const Access& access);
void count_texture_read(Caller caller);
void count_barrier(Block& block);
void flush_paths(Block& block);

/// The sites of the last few steps.
inline constinit Site recent_steps[4] = {};
/// The first thread to reach a __shared__ declaration takes a branch that the rewriter made, to set
/// up the variable. That is not the program's divergence.
void discount_set_up_branch(Site placed_at);

void count_launch(const Launch& launch);
void write_counts();

}  // namespace cudasim
