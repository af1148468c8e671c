#include "sim/checks/sampling.hpp"

#include "sim/checks/statistics.hpp"
#include "sim/checks/unwritten.hpp"

namespace sim {
namespace {

/// Nothing saw what unchecked blocks wrote. They opened the pages of all that they touched, though.
void assume_written() {
    for (const Region* region : all_regions()) {
        if (!region->open || region->freed || region->home == Home::Shared) continue;
        mark_written(*region, region->base, region->size);
        region_uses[*region].kernel_wrote = true;
    }
}

/// What a skipped block would have replaced or added to is out of date. So only the bytes that this
/// launch has plainly written still count as written.
void forget_stale(const Region& region, const Launch& launch) {
    Shadow& shadow = region_uses[region].shadow;
    set_written(shadow, 0, region.size, false);
    for (std::size_t index = 0; index < shadow.chunk_count; ++index) {
        const Chunk& chunk = shadow.chunks[index];
        if (chunk.planes[LastWrite] == nullptr || chunk.planes[FirstAtomic] != nullptr) continue;
        const std::size_t bytes = std::size_t{1} << chunk.shift();
        for (std::size_t cell = 0; cell < Chunk::kBytes / bytes; ++cell) {
            if (chunk.planes[LastWrite][cell].block >= launch.first_block)
                set_written(shadow, index * Chunk::kBytes + cell * bytes, bytes, true);
        }
    }
}

}  // namespace

void choose_sample(Launch& launch) {
    launch.runs_all_blocks = settings().max_blocks == 0;
    launch.sample_size = launch.runs_all_blocks ? settings().sample : settings().max_blocks;
}

void stop_checking(const Launch& launch) {
    is_counting = false;
    for (const Region* region : launch.touched) region_uses[*region].forbid_quick_access();
}

void end_sample(const Launch& launch) {
    const std::uint64_t total = launch.grid.volume();
    const std::uint64_t checked = launch.started.size() - launch.unchecked_blocks;
    if (checked < total && !launch.stopped)
        writer().set_partial(worded(say::kSampledBlocks({{"count", checked}, {"total", total}})));
    if (launch.unchecked_blocks != 0) assume_written();
    if (launch.started.size() == total && !launch.stopped) return;
    results_are_spoiled = true;
    has_skipped_blocks |= !launch.stopped;
    if (!has_skipped_blocks) return;
    for (const Region* region : launch.touched) {
        if (region_uses[*region].launch_writes && region->home != Home::Shared && !region->freed)
            forget_stale(*region, launch);
    }
}

}  // namespace sim
