#include "sim/checks/queued_work.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "findings/sentences/races.hpp"
#include "sim/checks/debugger.hpp"
#include "sim/checks/front_end.hpp"
#include "sim/checks/names.hpp"
#include "sim/checks/pending_work.hpp"
#include "sim/engine/queues.hpp"

namespace sim {
namespace {

struct QueuedUses {
    PendingCopies copies;
    std::array<PendingWork, 2> kernels;  ///< Those that only read, and those that wrote.
    /// The copies that nothing orders before the running kernel, in the kilobyte that it last used.
    std::vector<const CopyUse*> hazards;
    Rows hazards_in;
};
constinit PerRegion<QueuedUses> queued_uses;

/// Once a missing wait has been named, the host's other uses of work up to this one are not.
constinit Work excused = 0;
constinit Work newest_use = 0;

/// The host has read a word that a running kernel changes by atomics. If it goes on to compare and
/// swap that word, the read was only a guess.
struct Guess {
    Address address = 0;
    Draft draft;
};

void forget_finished(QueuedUses& uses) {
    uses.copies.forget_finished();
    for (PendingWork& kernels : uses.kernels) kernels.forget_finished();
}

/// A kernel's access to the rows by a block that `is_wanted`. `at` gets its offset.
template <class Wanted>
const Record* find_kernel_access(const Region& region, const Rows& rows, bool reads_too,
                                 std::size_t& at, const Wanted& is_wanted) {
    std::uint32_t unwanted_block = 0;
    for (std::size_t row = 0; row < rows.height; ++row) {
        const std::size_t end = rows.begin + row * rows.pitch + rows.width;
        for (at = end - rows.width; at < end;) {
            const Chunk& chunk = region_uses[region].shadow.chunks[at / Chunk::kBytes];
            const std::size_t stop = std::min(end, (at / Chunk::kBytes + 1) * Chunk::kBytes);
            const std::size_t start = at;
            for (const int plane : {LastWrite, FirstAtomic, SecondAtomic, FirstRead, SecondRead}) {
                const Record* records = chunk.planes[plane];
                const bool only_reads = plane == FirstRead || plane == SecondRead;
                if (records == nullptr || (only_reads && !reads_too)) continue;
                const int shift = chunk.shift();
                for (at = start; at < stop; at = ((at >> shift) + 1) << shift) {
                    const Record& record = records[at % Chunk::kBytes >> shift];
                    if (record.block == 0 || record.block == unwanted_block) continue;
                    if (is_wanted(record.block)) return &record;
                    unwanted_block = record.block;
                }
            }
            at = stop;
        }
    }
    return nullptr;
}

Message work_name(const LaunchRecord& launch) { return say::kLaunchOf({{"kernel", launch.name}}); }

/// `later` is about `element`. Only the names, the directions and the places of the two are used.
Draft unordered_draft(const Region& region, const Message& element, const CopyUse& later,
                      const CopyUse& earlier) {
    const bool by_host = later.work == 0;
    const bool frees = later.role == CopyUse::Role::Free;
    const bool is_staged = earlier.role == CopyUse::Role::StagedCopy;
    return {Kind::Unsynchronized,
            later.queued_at.empty() ? backtrace_here() : later.queued_at,
            (frees     ? say::kFreedTooSoon
             : by_host ? say::kHostTooSoon
                       : say::kUnorderedWork)(
                {{"work", later.what},
                 {"other", earlier.what},
                 {"element", element},
                 {"memory", region_name(region)}},
                forms_for(later.writes ? Writes : 0, earlier.writes ? Writes : 0)),
            by_host     ? say::kHostTooSoonAdvice
            : is_staged ? say::kStagedCopyAdvice
                        : say::kUnorderedWorkAdvice,
            {{earlier.queued_at, say::kQueuedHere({{"work", earlier.what}})}}};
}

/// One missing wait is one finding, however many uses follow it.
findings::MistakeKey key_for(const CopyUse& earlier) {
    return {Kind::Unsynchronized, fingerprint(earlier.queued_at)};
}

void report_unordered(const Region& region, std::size_t at, const CopyUse& later,
                      const CopyUse& earlier) {
    results_are_spoiled = true;
    const Draft draft =
        unordered_draft(region, element_name(nullptr, region, region.base + at), later, earlier);
    if (later.work != 0) return publish(key_for(earlier), draft);
    publish(draft);
    excused = newest_use;
}

void report_in_kernel(const Region& region, const Access& access, const CopyUse& earlier,
                      Site other_access = 0) {
    const Launch& launch = *access.thread->launch;
    if (is_repeat(key_for(earlier))) return;
    results_are_spoiled = true;
    Draft draft = unordered_draft(
        region, element_name(&launch, region, access.address),
        {launch.work, {}, access.writes(), work_name(launch), launch.queued_at}, earlier);
    if (!kFrontEnd.blames_the_launch) {
        Draft::Note launched{launch.queued_at, say::kKernelLaunchedHere};
        draft.notes.insert(draft.notes.begin(), std::move(launched));
        draft.notes.push_back(
            {{other_access}, say::kTheAccess({}, forms_for(earlier.writes ? Writes : 0))});
        draft.backtrace = backtrace_of(*access.thread, access.caller);
        draft.context = block_context(*access.thread->block);
        draft.blocks = {access.thread->block->number};
        draft.moment = moment_of(*access.thread);
    }
    publish(key_for(earlier), draft);
}

CopyUse use_by_kernel(const Record& record) {
    const LaunchRecord& launch = launch_of_block(record.block);
    return {launch.work, {}, (record.flags & Writes) != 0, work_name(launch), launch.queued_at};
}

}  // namespace

void track_queued_work(const Region& region) { queued_uses.add(region); }
void forget_queued_work(const Region& region) { queued_uses[region] = {}; }

bool has_queued_work(const Region& region) {
    const QueuedUses& uses = queued_uses[region];
    return !uses.copies.work().is_empty() || !uses.kernels[0].is_empty() ||
           !uses.kernels[1].is_empty();
}

void check_against_queued(Region& region, const CopyUse& use) {
    report_guess();
    QueuedUses& uses = queued_uses[region];
    forget_finished(uses);
    const Work ignored = use.work == 0 ? excused : 0;
    for (const CopyUse* copy : uses.copies.beside(use.work, use.rows.begin, use.rows.end())) {
        if (!(use.writes || copy->writes) || copy->work <= ignored) continue;
        if (use.role == CopyUse::Role::Free && copy->role == CopyUse::Role::Allocation) continue;
        if (const auto at = copy->rows.first_common(use.rows))
            return report_unordered(region, *at, use, *copy);
    }
    if (!uses.kernels[1].may_overlap(use.work, ignored) &&
        !(use.writes && uses.kernels[0].may_overlap(use.work, ignored)))
        return;
    std::size_t at = 0;
    const auto is_unordered = [&](std::uint32_t block) {
        return !is_before(launch_of_block(block).work, use.work);
    };
    const Record* record = find_kernel_access(region, use.rows, use.writes, at, is_unordered);
    if (record == nullptr) return;
    const CopyUse kernel = use_by_kernel(*record);
    if (use.work != 0 || use.writes || (record->flags & IsAtomic) == 0)
        return report_unordered(region, at, use, kernel);
    the<Guess>() = {
        region.base + use.rows.begin,
        unordered_draft(region, element_name(nullptr, region, region.base + at), use, kernel)};
}

void accept_guess(Address swapped) {
    if (the<Guess>().address == swapped) the<Guess>() = {};
}

void report_guess() {
    if (std::exchange(the<Guess>().address, 0) == 0) return;
    results_are_spoiled = true;
    publish(the<Guess>().draft);
    excused = newest_use;
}

void remember_copy(const Region& region, CopyUse use) {
    newest_use = std::max(newest_use, use.work);
    queued_uses[region].copies.add(std::move(use));
}

bool find_hazards(const Launch& launch, const Region& region) {
    QueuedUses& uses = queued_uses[region];
    forget_finished(uses);
    uses.hazards_in = {};
    return uses.copies.work().may_overlap(launch.work);
}

void check_against_copies(Region& region, const Access& access) {
    QueuedUses& uses = queued_uses[region];
    const Rows bytes = {access.address - region.base, access.size};
    if (bytes.begin < uses.hazards_in.begin || bytes.end() > uses.hazards_in.end()) {
        uses.hazards_in = {bytes.begin - bytes.begin % Chunk::kBytes, Chunk::kBytes + access.size};
        uses.hazards = uses.copies.beside(access.thread->launch->work, uses.hazards_in.begin,
                                          uses.hazards_in.end());
    }
    for (const CopyUse* copy : uses.hazards) {
        if ((access.writes() || copy->writes) && copy->rows.first_common(bytes))
            return report_in_kernel(region, access, *copy);
    }
}

void report_between_kernels(const Region& region, const Access& access, const Record& earlier) {
    if (is_repeat({Kind::Unsynchronized, fingerprint(launch_of_block(earlier.block).queued_at)}))
        return;
    report_in_kernel(region, access, use_by_kernel(earlier), site_of(earlier));
}

void remember_kernel_uses(const Launch& launch) {
    newest_use = std::max(newest_use, launch.work);
    for (const Region* region : launch.touched) {
        QueuedUses& uses = queued_uses[*region];
        if (region->home == Home::Shared) continue;
        const bool writes = region_uses[*region].launch_writes;
        region_uses[*region].kernel_wrote |= writes;
        if (!region->freed) uses.kernels[writes].add(launch.work);
    }
}

bool has_touched(const Launch& launch, const Region& region, const Rows& rows, bool reads_too) {
    std::size_t at = 0;
    const auto is_its_own = [&](std::uint32_t block) { return block >= launch.first_block; };
    return region_uses[region].launch == launch.serial &&
           find_kernel_access(region, rows, reads_too, at, is_its_own) != nullptr;
}

}  // namespace sim
