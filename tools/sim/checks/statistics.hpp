// The counts of docs/counts.md. Paths through kernels are recorded only under --stats.
#pragma once

#include "sim/checks/access.hpp"
#include "sim/checks/counting/warp_counter.hpp"

namespace sim {

inline constinit bool is_counting = false;

/// Adds to a count for the whole run, if counts are taken.
void add_count(const char* name, std::uint64_t amount = 1);

// These are called only while is_counting.
void begin_counting(const Block& block);
void count_step(const Thread& thread, Caller caller);
void count_access(const Region& region, const Access& access);
void count_skip(const Thread& thread, Caller caller);
/// Adds one to a count for the line.
void count_at(Site site, const char* name);
void count_texture_read(const Thread& thread, Caller caller);
void count_shuffle();
void count_print(const Thread& thread);
void count_barrier(const Block& block);
void end_counting(const Block& block);
void count_launch(const Launch& launch);

/// The first thread to reach a __shared__ declaration takes a branch that the rewriter made, to set
/// up the variable. That is not the program's divergence.
void discount_set_up_branch(Site placed_at);

void write_counts();

// In the terms of the counter of warps.
inline unsigned depth_of(const Thread& thread, Caller caller) {
    return thread.stack + kStackSize - caller.frame;
}
inline counting::Space space_of(const Region& region, AccessFlags flags = 0) {
    using counting::Space;
    if ((flags & ByTexture) != 0) return Space::Texture;
    if ((flags & ByConstant) != 0 || region.home == Home::Constant) return Space::Constant;
    return region.home == Home::Shared ? Space::Shared : Space::Global;
}
inline counting::Operation operation_of(AccessFlags flags) {
    using counting::Operation;
    return (flags & IsAtomic) != 0 ? Operation::Atomic
           : (flags & Writes) != 0 ? Operation::Store
                                   : Operation::Load;
}

}  // namespace sim
