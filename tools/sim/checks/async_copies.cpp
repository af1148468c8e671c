#include "sim/checks/async_copies.hpp"

#include <cstring>

#include "findings/sentences/control.hpp"
#include "findings/sentences/races.hpp"
#include "sim/checks/barriers.hpp"
#include "sim/checks/bounds.hpp"
#include "sim/checks/names.hpp"
#include "sim/checks/shadow.hpp"
#include "sim/checks/suspicions.hpp"
#include "sim/engine/barriers.hpp"
#include "sim/engine/scheduler.hpp"

namespace sim {
namespace {

struct PendingCopy {
    AsyncCopy arguments;
    Site site;
    std::uint64_t number;  ///< Among the block's copies, from 1.
    unsigned callers = 0;

    std::uint64_t event() const { return arguments.event != 0 ? arguments.event : number; }
};

struct BlockCopies {
    std::vector<PendingCopy> pending;
    std::uint64_t started = 0;
};
constinit PerBlock<BlockCopies> block_copies;
constinit PerThread<std::uint64_t> copies_started;

Draft copy_draft(const Block& block, Site site, const Message& message) {
    return {.kind = Kind::Barrier,
            .backtrace = {site},
            .message = message,
            .context = block_context(block),
            .blocks = {block.number}};
}

[[noreturn]] void report_different_copies(Thread& thread, Site site) {
    publish_broken(copy_draft(*thread.block, site, say::kDifferentCopies));
    stop_launch(thread);
}

bool overlaps(const AsyncCopy& copy, AsyncCopy::Side side, const Access& access) {
    const Rows rows{side.start, copy.element, side.stride, copy.count};
    return copy.count != 0 && rows.first_common({access.address, access.size});
}

}  // namespace

std::uint64_t start_async_copy(Thread& thread, Caller caller, const AsyncCopy& copy) {
    const InRuntime in_runtime;
    has_async_copies = true;
    BlockCopies& copies = block_copies[*thread.block];
    const std::uint64_t number = ++copies_started[thread];
    if (number > copies.started) copies.pending.push_back({copy, caller.site, ++copies.started});
    const auto own = std::find_if(copies.pending.begin(), copies.pending.end(),
                                  [&](const PendingCopy& each) { return each.number == number; });
    if (own == copies.pending.end() || own->arguments != copy)
        report_different_copies(thread, caller.site);
    ++own->callers;
    const std::uint64_t event = own->event();

    // The threads share the work backwards, so that a thread does not copy just what it wrote
    // itself, which would hide a missing barrier.
    const unsigned threads = thread.launch->block_size;
    for (std::size_t index = threads - 1 - thread.id; index < copy.count; index += threads) {
        const Address from = copy.from.start + index * copy.from.stride;
        const Address to = copy.to.start + index * copy.to.stride;
        check_device_access({&thread, from, copy.element, ByCopy, caller});
        check_device_access({&thread, to, copy.element, ByCopy | Writes, caller});
        std::memcpy(reinterpret_cast<void*>(to), reinterpret_cast<void*>(from), copy.element);
    }
    for (const Address side : {copy.from.start, copy.to.start}) {
        if (const Region* region = region_near(side)) region_uses[*region].forbid_quick_access();
    }
    return event;
}

void wait_for_async_copies(Thread& thread, Caller caller, std::span<const std::uint64_t> events) {
    wait_at_barrier(thread, caller);
    const InRuntime in_runtime;
    std::erase_if(block_copies[*thread.block].pending, [&](const PendingCopy& copy) {
        const bool is_awaited =
            copy.number <= copies_started[thread] &&
            std::find(events.begin(), events.end(), copy.event()) != events.end();
        if (is_awaited && copy.callers != thread.launch->block_size)
            report_different_copies(thread, copy.site);
        return is_awaited;
    });
}

void reset_async_copies(const Block& block) {
    if (block.serial == block.launch->first_block) has_async_copies = false;
    block_copies.prepare(block) = {};
    copies_started.reset(block);
}

void check_against_async_copies(Region& region, const Access& access) {
    if ((access.flags & ByCopy) != 0) return;
    for (const PendingCopy& pending : block_copies[*access.thread->block].pending) {
        const AsyncCopy& copy = pending.arguments;
        if (pending.number > copies_started[*access.thread]) return;
        if (!overlaps(copy, copy.to, access) &&
            !(access.writes() && overlaps(copy, copy.from, access)))
            continue;
        explain_suspicions(&region);
        const findings::MistakeKey key{Kind::Unsynchronized, pending.site};
        if (is_repeat(key)) return;
        const Message element = element_name(access.thread->launch, region, access.address);
        Draft draft =
            access_draft(Kind::Unsynchronized, access, say::kBeforeCopyEnds({{"element", element}}),
                         say::kBeforeCopyEndsAdvice);
        draft.notes = {{{pending.site}, say::kCopyStartedHere}};
        return publish(key, draft);
    }
}

void report_unawaited_copy(const Block& block) {
    const std::vector<PendingCopy>& pending = block_copies[block].pending;
    // A use before the missing wait has told of the same mistake.
    if (pending.empty() || is_repeat({Kind::Unsynchronized, pending.front().site})) return;
    const bool by_all = pending.front().callers == block.launch->block_size;
    publish(copy_draft(block, pending.front().site,
                       by_all ? say::kCopyNeverAwaited : say::kDifferentCopies));
}

}  // namespace sim
