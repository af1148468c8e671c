// What to say about a race.
#include "findings/sentences/races.hpp"
#include "findings/sentences/thrust_and_cub.hpp"
#include "sim/checks/debugger.hpp"
#include "sim/checks/interleaving.hpp"
#include "sim/checks/library_code.hpp"
#include "sim/checks/names.hpp"
#include "sim/checks/queued_work.hpp"
#include "sim/checks/races.hpp"
#include "sim/checks/recording.hpp"
#include "sim/checks/suspicions.hpp"

namespace sim {
namespace {

struct Party {
    Message name;
    AccessFlags flags;
    Backtrace backtrace;
    findings::Moment moment;
};

const findings::Template& race_advice(const Access& access, const Record& earlier, bool shared,
                                      bool is_update) {
    constexpr AccessFlags kAnyAtomic = IsAtomic | AtomicLoad;
    const Habits& own = habits[*access.thread];
    const bool same_block = earlier.block == access.thread->block->serial;
    if (is_in_library(access.caller.site) && is_in_library(site_of(earlier))) {
        if (library_call != nullptr) return say::kLibraryRaceAdvice;
        if (shared) return say::kTempStorageAdvice;
    }
    if (is_out_of_scope(access, earlier))
        return own.gave_memory_order ? say::kBlockScopeAdvice : say::kBlockAtomicAdvice;
    if (own.gave_memory_order && !is_update && ((access.flags | earlier.flags) & kAnyAtomic) == 0)
        return say::kMemoryOrderAdvice;
    if (((access.flags | earlier.flags) & AtomicLoad) != 0) return say::kPlainBesideAtomicAdvice;
    if (!access.writes() && launch_clock.has_channels &&
        has_learned(*access.thread, earlier, earlier.time, false))
        return say::kReaderFenceAdvice;
    if (own.did_swap || (own.did_atomic && !same_block && !is_update))
        return say::kMissingFenceAdvice;
    if (is_update) return same_block ? say::kUpdateInBlockAdvice : say::kUpdateAdvice;
    if ((access.flags & earlier.flags & Writes) != 0 &&
        ((access.flags | earlier.flags) & IsAtomic) == 0)
        return same_block ? say::kWritesInBlockAdvice : say::kWritesAdvice;
    if (!same_block) return say::kBlockOrderAdvice;
    return (access.flags & earlier.flags & IsVolatile) != 0 ? say::kVolatileAdvice
                                                            : say::kMissingBarrierAdvice;
}

}  // namespace

void report_race(Conflict conflict, Region& region, const Access& access, const Record& earlier) {
    const Thread& thread = *access.thread;
    const Launch& launch = *thread.launch;
    if (earlier.block < launch.first_block) return report_between_kernels(region, access, earlier);
    if (is_recording) record_race(access, earlier);
    const bool writes = access.writes();
    const Suspicion suspicion = conflict == Conflict::Certain     ? Suspicion::Race
                                : conflict == Conflict::SameValue ? Suspicion::SameValue
                                                                  : Suspicion::PeekRace;
    const Site read_site = writes ? site_of(earlier) : access.caller.site;
    const Site peek = conflict == Conflict::UnlessPeek ? read_site : 0;
    if (is_suspected(suspicion, &region, peek)) return;

    const bool same_block = earlier.block == thread.block->serial;
    const bool both_write = (access.flags & earlier.flags & Writes) != 0;
    const std::uint64_t other_block = launch.number_of_block(earlier.block);
    const findings::Template& naming = same_block ? say::kThread : say::kThreadOfBlock;
    // A write is judged only after the thread has moved on, so its callers are no longer known.
    Party first{thread_name(launch, thread.block->number, thread.id, naming),
                access.flags,
                {access.caller.site},
                moment_of(thread)};
    if (both_write) first.moment.steps = 0;
    if (!both_write || place_of(first.backtrace).line == 0)
        first.backtrace = backtrace_of(thread, access.caller);
    Party second{thread_name(launch, other_block, earlier.thread, naming),
                 earlier.flags,
                 {site_of(earlier)},
                 {launch.serial, other_block, earlier.thread}};
    const bool is_update = conflict == Conflict::Certain && !both_write &&
                           ((access.flags | earlier.flags) & IsAtomic) == 0 &&
                           place_of(first.backtrace) == place_of(second.backtrace) &&
                           (!writes || habits[thread].recent_read(access.address) != nullptr);
    if (writes && !both_write && conflict != Conflict::UnlessPeek &&
        place_of(second.backtrace).line == 0) {
        second.backtrace = first.backtrace;
    }
    // The finding goes where the read is, and an atomic reads too.
    const bool out_of_scope = is_out_of_scope(access, earlier);
    if (out_of_scope ? (access.flags & BlockScoped) == 0
                     : writes && (!both_write || (earlier.flags & IsAtomic) != 0))
        std::swap(first, second);
    // Of an earlier access only the instruction is known, which may be a library's.
    if (place_of(first.backtrace).line == 0) first.backtrace = second.backtrace;

    const bool wrong_fence = same_block && earlier.time < block_clocks[*thread.block].any_barrier();
    const findings::Field fence{
        "fence", region.home == Home::Shared ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE"};
    const findings::Template& sentence = conflict == Conflict::SameValue ? say::kSameValue
                                         : out_of_scope                  ? say::kBlockAtomic
                                         : wrong_fence                   ? say::kWrongFence
                                         : same_block                    ? say::kRaceInBlock
                                                                         : say::kRaceBetweenBlocks;
    Draft draft{
        .kind = Kind::Race,
        .backtrace = first.backtrace,
        .message = sentence({{"thread", first.name},
                             {"other", second.name},
                             {"element", element_name(&launch, region, access.address)},
                             fence},
                            forms_for(first.flags, second.flags)),
        .advice = (wrong_fence ? say::kWrongFenceAdvice
                               : race_advice(access, earlier, region.home == Home::Shared,
                                             is_update))({fence}),
        .notes = {{second.backtrace, both_write ? say::kTheOtherWrite
                                                : say::kTheAccess({}, forms_for(second.flags))}},
        .context = same_block ? block_context(*thread.block) : launch_context(launch),
        .severity = conflict == Conflict::SameValue ? Severity::Warning : Severity::Error,
        .blocks = {thread.block->number},
        .moment = first.moment};
    region_uses[region].has_raced = true;
    if (!same_block) draft.blocks.push_back(other_block);
    suspect(suspicion, &region, std::move(draft), peek);
}

}  // namespace sim
