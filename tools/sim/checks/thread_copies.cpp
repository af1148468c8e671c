#include "sim/checks/thread_copies.hpp"

#include <cstring>

#include "findings/sentences/races.hpp"
#include "sim/checks/bounds.hpp"
#include "sim/checks/names.hpp"
#include "sim/checks/ordering.hpp"
#include "sim/checks/recording.hpp"
#include "sim/checks/suspicions.hpp"

namespace sim {
namespace {

/// Added to a thread's number, it makes one that belongs to no warp.
constexpr std::uint16_t kApart = 0x8000;

/// Null if there are no records: the block is not checked, has not touched this memory, or misses it.
const Region* shared_region(const Thread& thread, Address address, std::size_t size) {
    if (!thread.launch->is_checked()) return nullptr;
    const Region* region = region_near(address);
    const bool is_inside =
        region != nullptr && region->owner == thread.block->serial && region->holds(address, size);
    return is_inside ? region : nullptr;
}

template <class Visit>
void for_last_writes(const Thread& thread, Address address, std::size_t size, const Visit& visit) {
    const Region* region = shared_region(thread, address, size);
    if (region == nullptr) return;
    const std::size_t start = address - region->base;
    for (std::size_t offset = start; offset < start + size;) {
        const Chunk& chunk = region_uses[*region].shadow.chunks[offset / Chunk::kBytes];
        if (Record* plane = chunk.planes[LastWrite])
            visit(plane[offset % Chunk::kBytes >> chunk.shift()]);
        offset += std::size_t{1} << chunk.shift();
    }
}

}  // namespace

void start_thread_copy(const Access& write, const void* bytes) {
    const Thread& thread = *write.thread;
    // Threads whose index is clamped copy the same bytes to one place, which does no harm.
    if (shared_region(thread, write.address, write.size) != nullptr &&
        std::memcmp(reinterpret_cast<void*>(write.address), bytes, write.size) == 0) {
        for_last_writes(thread, write.address, write.size, [](Record& record) {
            if ((record.flags & InFlight) != 0) record = {};
        });
    }
    check_device_access(write);
    for_last_writes(thread, write.address, write.size, [](Record& record) {
        record.time = UINT32_MAX;
        record.thread |= kApart;
        record.flags |= InFlight;
    });
}

void end_thread_copy(const Thread& thread, Address address, std::size_t size) {
    for_last_writes(thread, address, size, [&](Record& record) {
        if (record.thread != (thread.id | kApart)) return;
        record.time = launch_clock.now;
        record.thread = thread.id;
        record.flags &= ~InFlight;
    });
}

void report_use_in_flight(Region& region, const Access& access, const Record& copy) {
    const Launch& launch = *access.thread->launch;
    explain_suspicions(&region);
    if (is_recording) record_mistake(Kind::Unsynchronized, access);
    const findings::MistakeKey key{Kind::Unsynchronized, reinterpret_cast<Address>(launch.run),
                                   region.base};
    if (is_repeat(key)) return;
    const Message element = element_name(&launch, region, access.address);
    Draft draft =
        access_draft(Kind::Unsynchronized, access, say::kBeforeCopyEnds({{"element", element}}),
                     say::kBeforeThreadCopyEndsAdvice);
    draft.notes = {{{site_of(copy)}, say::kCopyStartedHere}};
    publish(key, draft);
}

}  // namespace sim
