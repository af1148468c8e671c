#include "sim/checks/barriers.hpp"

#include "findings/sentences/control.hpp"
#include "sim/checks/names.hpp"
#include "sim/checks/races.hpp"
#include "sim/checks/suspicions.hpp"
#include "sim/engine/scheduler.hpp"

namespace sim {
namespace {

struct Leavers {
    const Thread* early;  ///< One that ended by `return` before the first barrier.
    const Thread* late;   ///< One that ended in any other way.
};
constinit PerBlock<Leavers> leavers;

Backtrace waiting_at(const Thread& thread) { return backtrace_of(thread, thread.waits_at); }

/// How deep in branches and loops a barrier lies, going by the source's indentation. Of two
/// barriers that should have been one, the deeper is the one that some threads miss.
std::size_t nesting(const Thread& thread) {
    std::size_t depth = 0;
    for (const findings::Place& place : places_of(waiting_at(thread))) {
        const std::string line = findings::source_line_on_disk(place).value_or("");
        const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
        const std::string_view code = std::string_view(line).substr(indent);
        depth += indent + (code.starts_with("if") || code.starts_with("for") ? 4 : 0);
    }
    return depth;
}

Draft different_barriers_draft(const Thread& first, const Thread& second) {
    const bool first_is_deeper = nesting(first) != nesting(second)
                                     ? nesting(first) > nesting(second)
                                     : first.waits_at.site <= second.waits_at.site;
    const Thread& deeper = first_is_deeper ? first : second;
    const Thread& other = first_is_deeper ? second : first;
    Backtrace elsewhere = waiting_at(other);
    const bool same_line = place_of(elsewhere) == place_of(waiting_at(deeper));
    const findings::Template& sentence = first.path == second.path ? say::kOtherTurn
                                         : same_line               ? say::kOtherCall
                                                                   : say::kOtherBarrier;
    Draft draft = waiting_draft(deeper, sentence({{"other", thread_name(other)}}));
    while (same_line && elsewhere.size() > 1 && place_of(elsewhere) == place_of(draft.backtrace)) {
        elsewhere.erase(elsewhere.begin());
    }
    if (first.path != second.path) {
        draft.notes.push_back({elsewhere, same_line ? say::kTheOtherCall : say::kTheOtherBarrier});
    }
    return draft;
}

bool has_split_warp(const Block& block) {
    for (unsigned id = 0; id < block.launch->block_size; id += 32) {
        const Warp& warp = block.warps[id / 32];
        if (warp.ended != 0 && warp.ended != warp.present) return true;
    }
    return false;
}

Draft return_warning(const Thread& waiter, const Thread& ended) {
    Draft draft = waiting_draft(waiter, say::kEarlyReturn({{"other", thread_name(ended)}}));
    draft.notes.push_back({{ended.returned_at}, say::kTheReturn});
    draft.severity = Severity::Warning;
    return draft;
}

}  // namespace

void reset_barrier_check(const Block& block) {
    loop_turns.reset(block);
    leavers.prepare(block) = {};
}

void note_ended(Thread& thread) {
    Leavers& left = leavers[*thread.block];
    const Thread*& example =
        thread.returned_at != 0 && thread.block->barriers_passed == 0 ? left.early : left.late;
    if (example == nullptr || (example->returned_at != 0 && thread.returned_at == 0))
        example = &thread;
}

void check_unusual_arrival(Thread& thread) {
    const Thread& first = *thread.block->first_waiter;
    if (thread.block->barrier.whole_grid && !thread.launch->cooperative) {
        Draft draft = waiting_draft(thread, say::kPlainGridSync);
        draft.notes.push_back({thread.launch->queued_at, say::kTheLaunch});
        publish_broken(draft);
        stop_launch(thread, Fault::Trap);
    }
    if (is_at_same_barrier(thread, first)) return;
    publish_broken(different_barriers_draft(first, thread));
    stop_launch(thread);
}

void check_all_arrived(Block& block) {
    Thread& waiter = *block.first_waiter;
    if (const Thread* ended = leavers[block].late) {
        // Warps that have done their part may return. The warning waits, since a later return may split a warp.
        if (ended->returned_at != 0 && !has_split_warp(block)) {
            const auto* the_return = reinterpret_cast<const void*>(ended->returned_at);
            if (!is_suspected(Suspicion::WarpReturn, the_return))
                suspect(Suspicion::WarpReturn, the_return, return_warning(waiter, *ended));
            return;
        }
        const findings::Template& sentence =
            ended->returned_at != 0 ? say::kReturnsBeforeBarrier : say::kEndsBeforeBarrier;
        Draft draft = waiting_draft(waiter, sentence({{"other", thread_name(*ended)},
                                                      {"count", block.arrived},
                                                      {"total", block.launch->block_size}}));
        draft.notes.push_back({{ended->returned_at}, say::kTheReturn});
        publish_broken(draft);
        stop_launch(waiter);
    }
    const Thread* ended = leavers[block].early;
    if (ended == nullptr || block.barriers_passed != 0) return;
    const findings::MistakeKey key{Kind::Barrier, waiter.path, ended->returned_at};
    if (!is_repeat(key)) publish(key, return_warning(waiter, *ended));
}

void report_missed_grid_barrier(const Block& block) {
    publish_broken(waiting_draft(*block.first_waiter, say::kGridBarrierMissed));
}

Draft waiting_draft(const Thread& waiter, Message message) {
    message.fields.emplace_back("thread", thread_name(waiter));
    Draft draft = thread_draft(Kind::Barrier, waiter, waiter.waits_at, std::move(message),
                               say::kBarrierAdvice);
    // If the barrier is in a helper function, a note shows the call that led there.
    const findings::Place place = place_of(draft.backtrace);
    for (const Site site : draft.backtrace) {
        const findings::Place outer = place_of({site});
        if (outer.line != 0 && outer != place) draft.notes = {{{site}, say::kCalledFromHere}};
    }
    return draft;
}

void publish_broken(const Draft& draft) {
    drop_suspicions();
    has_undecided_write = false;
    publish(draft);
}

}  // namespace sim
