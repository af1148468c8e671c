// What to say about a race.
#include "sim/cuda/runtime/checks/races.hpp"
#include "sim/cuda/runtime/core/block_order.hpp"
#include "sim/cuda/runtime/report/recording.hpp"
#include "sim/cuda/runtime/report/suspicions.hpp"

namespace cudasim {
namespace {

struct Party {
    std::string name;
    std::uint8_t flags;
    Trace trace;
};

const char* noun_of(std::uint8_t flags) {
    return (flags & IsAtomic) != 0 ? "the atomic"
           : (flags & Writes) != 0 ? "the write"
                                   : "the read";
}

void report_between_kernels(const Thread& thread, const Region& region, const Access& access,
                            const Record& earlier) {
    const LaunchRecord& other = launch_of_block(earlier.block);
    const findings::MistakeKey key{Kind::Unsynchronized,
                                   reinterpret_cast<Address>(running->kernel.run),
                                   reinterpret_cast<Address>(other.name)};
    if (is_repeat(key)) return;
    results_are_spoiled = true;
    publish(key,
            {Kind::Unsynchronized,
             trace_from(thread, access.caller),
             text("%s %s %s, which %s %s in another stream with no wait between them",
                  running->kernel.name, verb_of(access.flags),
                  element_name(region, access.address).c_str(), other.name, verb_of(earlier.flags)),
             "Work in different streams may run in any order. Put both kernels in one stream, "
             "or record an event after the first and wait for it with cudaStreamWaitEvent.",
             {{launch_history().back().trace, "this kernel is launched here"},
              {other.trace, "the other kernel is launched here"},
              {{earlier.site}, noun_of(earlier.flags)}},
             launch_context(thread.block)});
}

std::string race_advice(const Thread& thread, const Access& access, const Record& earlier,
                        bool is_update) {
    const std::string luck = "A GPU may print the right answer here by luck. ";
    const bool same_block = earlier.block == thread.block->serial;
    if (thread.did_swap || (thread.did_atomic && !same_block && !is_update)) {
        return luck +
               "An atomic orders other memory only with a fence: the writer needs "
               "__threadfence() after its write and before the atomic that announces it.";
    }
    if (is_update && same_block) {
        return "If the threads add to one element, one update is lost: use an atomic such as "
               "atomicAdd. If each step builds on the last, put __syncthreads() between them.";
    }
    if (is_update) {
        return "Two threads can read the same old value, and then one update is lost. Use an "
               "atomic such as atomicAdd, or give each thread its own element.";
    }
    if ((access.flags & earlier.flags & Writes) != 0) {
        return same_block
                   ? "Either write may come last. Give each thread its own element. If these "
                     "are two steps, put __syncthreads() between them."
                   : "Either write may come last. Give each thread of the grid its own "
                     "element: does the index use blockIdx?";
    }
    if (!same_block) {
        return "Blocks run in any order, and __syncthreads() holds only one block. Write to a "
               "separate array, or do the second step in another launch.";
    }
    if ((access.flags & earlier.flags & IsVolatile) != 0) {
        return luck +
               "The lanes of a warp need not run in step, and volatile does not make them. "
               "Put __syncwarp() or __syncthreads() between the write and the read.";
    }
    return luck +
           "Put __syncthreads() between the write and the read. A loop needs another before the "
           "next write.";
}

}  // namespace

void report_race(Conflict conflict, const Thread& thread, Region& region, const Access& access,
                 const Record& earlier) {
    if (earlier.block < running->first_block) {
        return report_between_kernels(thread, region, access, earlier);
    }
    if (running->recording) record_race(thread, access, earlier);
    const bool writes = (access.flags & Writes) != 0;
    const Suspicion suspicion = conflict == Conflict::Certain     ? Suspicion::Race
                                : conflict == Conflict::SameValue ? Suspicion::SameValue
                                                                  : Suspicion::PeekRace;
    const Site read_site = writes ? earlier.site : access.caller.site;
    const Site peek = conflict == Conflict::UnlessPeek ? read_site : 0;
    if (is_suspected(suspicion, &region, peek)) return;

    const bool same_block = earlier.block == thread.block->serial;
    const auto of_block = [&](uint3 index) {
        return same_block ? "" : " of block " + index_text(index, running->grid);
    };
    const uint3 other_block = unflatten(block_number(earlier.block), running->grid);
    // A write is judged only after the thread has moved on, so its callers are no longer known.
    const bool both_write = (access.flags & earlier.flags & Writes) != 0;
    Party first{
        thread_name(thread) + of_block(thread.block->index), access.flags, {access.caller.site}};
    if (!both_write || place_of(first.trace).line == 0)
        first.trace = trace_from(thread, access.caller);
    Party second{"thread " + index_text(unflatten(earlier.thread, running->block), running->block) +
                     of_block(other_block),
                 earlier.flags,
                 {earlier.site}};
    const bool is_update = conflict == Conflict::Certain && !both_write &&
                           ((access.flags | earlier.flags) & IsAtomic) == 0 &&
                           place_of(first.trace) == place_of(second.trace) &&
                           (!writes || recent_read(thread, access.address) != nullptr);
    if (writes && !both_write && conflict != Conflict::UnlessPeek &&
        place_of(second.trace).line == 0) {
        second.trace = first.trace;
    }
    if (writes && !both_write) std::swap(first, second);  // The finding goes where the read is.

    const std::string element = element_name(region, access.address);
    Draft draft{Kind::Race,
                first.trace,
                text("%s %s %s, which %s %s with %s", first.name.c_str(), verb_of(first.flags),
                     element.c_str(), (second.name + (both_write ? " also" : "")).c_str(),
                     verb_of(second.flags),
                     same_block ? "no barrier between them" : "nothing to order them"),
                race_advice(thread, access, earlier, is_update),
                {{second.trace, both_write ? "the other write" : noun_of(second.flags)}},
                launch_context(same_block ? thread.block : nullptr)};
    if (!same_block) draft.blocks.push_back(block_number(earlier.block));
    if (conflict == Conflict::SameValue) {
        draft.severity = Severity::Warning;
        draft.message = text("%s and %s both write the same value to %s", second.name.c_str(),
                             first.name.c_str(), element.c_str());
        draft.advice =
            "That works, but it often means that an index is wrong, and that another element is "
            "never written. If it is meant, let one thread do it, or use an atomic.";
    }
    suspect(suspicion, &region, std::move(draft), peek);
}

}  // namespace cudasim
