#include "sim/cuda/runtime/checks/queued_work.hpp"

#include <algorithm>

#include "sim/cuda/runtime/checks/access.hpp"
#include "sim/cuda/runtime/core/limits.hpp"
#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/core/shared_memory.hpp"
#include "sim/cuda/runtime/core/timeline.hpp"
#include "sim/cuda/runtime/report/reporting.hpp"

namespace cudasim {
namespace {

constexpr std::size_t nowhere = SIZE_MAX;
constexpr const char* between_streams =
    "Work in different streams may run in any order. Put both in one stream, or record an event "
    "after the first and wait for it with cudaStreamWaitEvent.";
constexpr const char* before_host =
    "Queued work runs later, while the host goes on. Wait for it first, with "
    "cudaStreamSynchronize, cudaEventSynchronize or cudaDeviceSynchronize.";

bool is_before(Work earlier, Work work) {
    return earlier == work || (work == 0 ? work_order().host_knows_done(earlier)
                                         : work_order().ordered(earlier, work));
}

/// The first byte of [begin, end) that is in one of the rows.
std::size_t first_common(const Rows& rows, std::size_t begin, std::size_t end) {
    if (end <= rows.begin || begin >= rows.end()) return nowhere;
    if (begin <= rows.begin) return rows.begin;
    if (rows.height == 1) return begin;
    const std::size_t in_row = (begin - rows.begin) % rows.pitch;
    if (in_row < rows.width) return begin;
    return begin - in_row + rows.pitch < end ? begin - in_row + rows.pitch : nowhere;
}

std::size_t first_common(const Rows& a, const Rows& b) {
    for (std::size_t row = 0; row < b.height; ++row) {
        const std::size_t begin = b.begin + row * b.pitch;
        if (const std::size_t at = first_common(a, begin, begin + b.width); at != nowhere)
            return at;
    }
    return nowhere;
}

void forget_finished(Region& region) {
    const auto is_done = [](const auto& use) { return work_order().host_knows_done(use.work); };
    std::erase_if(region.copies, is_done);
    std::erase_if(region.kernels, is_done);
}

/// A record in the rows that conflicts and that `work` does not come after.
const Record* find_kernel_access(const Region& region, const Rows& rows, bool writes, Work work,
                                 std::size_t& at) {
    std::uint32_t ordered_block = 0;
    for (std::size_t row = 0; row < rows.height; ++row) {
        const std::size_t end = rows.begin + row * rows.pitch + rows.width;
        for (at = end - rows.width; at < end;) {
            const Chunk& chunk = region.shadow.chunks[at / Chunk::bytes];
            const std::size_t stop = std::min(end, (at / Chunk::bytes + 1) * Chunk::bytes);
            const std::size_t start = at;
            for (const int plane : {LastWrite, FirstAtomic, SecondAtomic, FirstRead, SecondRead}) {
                const Record* records = chunk.planes[plane];
                const bool only_reads = plane == FirstRead || plane == SecondRead;
                if (records == nullptr || (only_reads && !writes)) continue;
                const int shift = chunk.shift();
                for (at = start; at < stop; at = ((at >> shift) + 1) << shift) {
                    const Record& record = records[at % Chunk::bytes >> shift];
                    if (record.block == 0 || record.block == ordered_block) continue;
                    if (!is_before(launch_of_block(record.block).work, work)) return &record;
                    ordered_block = record.block;
                }
            }
            at = stop;
        }
    }
    return nullptr;
}

/// One missing wait is one finding, however many reads follow it.
void report_unordered(const Region& region, std::size_t at, bool writes, Work work, const char* who,
                      const char* other, bool other_writes, const Trace& queued_at) {
    results_are_spoiled = true;
    publish({Kind::Unsynchronized,
             trace_here(),
             text("%s %s %s while %s%s may still be %s it", who, writes ? "writes" : "reads",
                  element_name(region, region.base + at).c_str(), other,
                  work == 0 ? "" : " in another stream", other_writes ? "writing" : "reading"),
             work == 0 ? before_host : between_streams,
             {{queued_at, "queued here, and not waited for"}}});
    if (work == 0) excuse_queued_work();
}

}  // namespace

void check_against_queued(Region& region, const Rows& rows, bool writes, Work work,
                          const char* who) {
    forget_finished(region);
    for (const CopyUse& copy : region.copies) {
        if ((!writes && !copy.writes) || is_before(copy.work, work)) continue;
        const std::size_t at = first_common(copy.rows, rows);
        if (at == nowhere || (work == 0 && is_excused(copy.work))) continue;
        return report_unordered(region, at, writes, work, who, copy.call, copy.writes, copy.trace);
    }
    const auto may_conflict = [&](const KernelUse& use) {
        return (writes || use.writes) && !is_before(use.work, work) &&
               !(work == 0 && is_excused(use.work));
    };
    if (std::none_of(region.kernels.begin(), region.kernels.end(), may_conflict)) return;
    std::size_t at = 0;
    if (const Record* record = find_kernel_access(region, rows, writes, work, at)) {
        const LaunchRecord& launch = launch_of_block(record->block);
        report_unordered(region, at, writes, work, who, launch.name, (record->flags & Writes) != 0,
                         launch.trace);
    }
}

void check_against_copies(Region& region, const Access& access) {
    const std::size_t offset = access.address - region.base;
    for (const CopyUse& copy : region.hazards) {
        if ((access.flags & Writes) == 0 && !copy.writes) continue;
        if (first_common(copy.rows, offset, offset + access.size) == nowhere) continue;
        const findings::MistakeKey key{Kind::Unsynchronized,
                                       reinterpret_cast<Address>(running->kernel.run)};
        if (is_repeat(key)) return;
        results_are_spoiled = true;
        return publish(key, {Kind::Unsynchronized,
                             trace_from(*current, access.caller),
                             text("%s %s %s while %s in another stream may still be %s it",
                                  running->kernel.name, verb_of(access.flags),
                                  element_name(region, access.address).c_str(), copy.call,
                                  copy.writes ? "writing" : "reading"),
                             between_streams,
                             {{launch_history().back().trace, "the kernel is launched here"},
                              {copy.trace, "queued here, and not waited for"}},
                             launch_context(current->block)});
    }
}

void remember_copy(Region& region, CopyUse use) {
    // A loop that never waits would otherwise make the list as long as itself.
    std::erase_if(region.copies, [&](const CopyUse& old) {
        return old.rows.begin == use.rows.begin && old.rows.end() == use.rows.end() &&
               old.rows.width == use.rows.width && old.writes == use.writes &&
               is_before(old.work, use.work);
    });
    region.copies.push_back(std::move(use));
}

void first_touch(Region& region) {
    region.launch = running->serial;
    region.launch_writes = false;
    running->touched.push_back(&region);
    open_region(region);
    forget_finished(region);
    for (const CopyUse& copy : region.copies) {
        if (!is_before(copy.work, running->work)) region.hazards.push_back(copy);
    }
    if (!region.freed && region.hazards.empty() && !running->counting && !running->recording) {
        region.quick_launch = running->serial;
    }
    if (region.home != Home::Shared || &region == &dynamic_shared_region()) return;
    running->static_shared_bytes += region.size;
    if (running->static_shared_bytes <= limits::shared_per_block) return;
    publish({Kind::Api, region.allocated_at,
             text("with %s, %s has %zu bytes of __shared__ variables, and the limit is %zu",
                  region.name.c_str(), running->kernel.name, running->static_shared_bytes,
                  limits::shared_per_block),
             "nvcc refuses to build this kernel. Use smaller tiles."});
    stop_launch(cudaSuccess);
}

void remember_kernel_uses(findings::Queue queue) {
    for (Region* region : running->touched) {
        region->hazards.clear();
        if (region->home == Home::Shared) continue;
        region->kernel_wrote |= region->launch_writes;
        std::erase_if(region->kernels, [&](const KernelUse& old) {
            return old.queue == queue && old.writes == region->launch_writes;
        });
        if (!region->freed)
            region->kernels.push_back({running->work, queue, region->launch_writes});
    }
}

}  // namespace cudasim
