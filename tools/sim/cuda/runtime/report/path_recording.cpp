// Feeds the paths of threads to the counter of warps.
#include "findings/warp_counter.hpp"
#include "sim/cuda/runtime/report/statistics.hpp"

namespace cudasim {

unsigned depth_of(const Thread& thread, Caller caller) {
    return thread.stack + stack_size - caller.frame;
}

findings::Space space_of(const Region& region) {
    using findings::Space;
    return region.home == Home::Shared     ? Space::Shared
           : region.home == Home::Constant ? Space::Constant
                                           : Space::Global;
}

findings::Operation operation_of(std::uint8_t flags) {
    using findings::Operation;
    return (flags & IsAtomic) != 0 ? Operation::Atomic
           : (flags & Writes) != 0 ? Operation::Store
                                   : Operation::Load;
}

void count_step(const Thread& thread, Caller caller) {
    static unsigned next = 0;
    recent_steps[next++ % std::size(recent_steps)] = caller.site;
    thread.block->counter->enter(thread.id, caller.site, depth_of(thread, caller));
}

void count_access(const Thread& thread, const Region& region, const Access& access) {
    if ((access.flags & ByTexture) != 0) return;
    thread.block->counter->access(thread.id, access.caller.site, depth_of(thread, access.caller),
                                  {space_of(region), operation_of(access.flags),
                                   static_cast<std::uint32_t>(access.size), access.address});
}

void count_texture_read(Caller caller) {
    if (!running->counting) return;
    current->block->counter->access(current->id, caller.site, depth_of(*current, caller),
                                    {findings::Space::Texture, findings::Operation::Load, 4, 0});
}

void count_barrier(Block& block) {
    ++launch_totals.barriers;
    block.counter->flush();
}

void flush_paths(Block& block) { block.counter->end_block(); }

}  // namespace cudasim
