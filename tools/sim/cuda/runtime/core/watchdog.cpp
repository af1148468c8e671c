#include "sim/cuda/runtime/core/watchdog.hpp"

#include <algorithm>
#include <ctime>

#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/report/device_output.hpp"

#include "sim/cuda/runtime/report/suspicions.hpp"

namespace cudasim {
namespace {

constexpr std::uint64_t default_limit = 1'000'000'000;
/// Steps that are slow (long maths, counting) must not delay the verdict for ever.
constexpr double most_idle_seconds = 5;
constexpr std::uint64_t steps_between_clock_reads = 1 << 20;
/// A thread that reads one address for this long pauses once: it may be waiting for one yet to run.
constexpr std::uint64_t time_slice = 1 << 15;
constexpr std::uint64_t steps_to_find_loop = 1 << 20;

struct Watchdog {
    std::uint64_t progress = 0;
    std::uint64_t steps_since_clock = 0;
    double idle_since = 0;
    const Thread* suspect = nullptr;
    std::uint64_t watched_steps = 0;
    Address outermost_frame = 0;
    std::vector<Site> loop;  ///< The sites that the suspect reached in that frame.
};

double processor_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

bool is_too_long(Watchdog& dog, const Thread& thread, std::uint64_t used) {
    if (dog.progress != running->progress) idleness = {};
    dog.progress = running->progress;
    if (idleness.steps == 0) dog.idle_since = 0;
    idleness.steps += used;
    if (const std::optional<std::uint64_t>& limit = settings().max_steps) {
        return *limit != 0 &&
               (thread.steps > *limit || idleness.steps > std::max(*limit, default_limit));
    }
    if ((dog.steps_since_clock += used) > steps_between_clock_reads) {
        dog.steps_since_clock = 0;
        if (dog.idle_since == 0) dog.idle_since = processor_seconds();
        if (processor_seconds() > dog.idle_since + most_idle_seconds) return true;
    }
    return idleness.steps > default_limit;
}

/// A condition that is always true compiles to nothing, so the first line that runs may be in the
/// loop's body. Then the head is the nearest line above it that is indented less.
int loop_head(findings::Place place) {
    const int first = place.line;
    std::size_t body_indent = std::string::npos;
    for (; place.line > 0; --place.line) {
        const std::string line = findings::source_line_on_disk(place).value_or("");
        const std::size_t indent = line.find_first_not_of(" \t{");
        if (indent >= body_indent || line[indent] == '#') continue;
        for (const char* word : {"for ", "for(", "while", "do ", "do{"}) {
            if ((line + " ").substr(indent).starts_with(word)) return place.line;
        }
        if (place.line != first) break;
        body_indent = indent;
    }
    return first;
}

[[noreturn]] void report_hang(const Watchdog& dog) {
    const Thread& thread = *dog.suspect;
    // The loop's first line is its head.
    Trace head;
    int first_line = 0;
    prepare_places({dog.loop.begin(), dog.loop.end()});
    for (const Site site : dog.loop) {
        const int line = place_of({site}).line;
        if (line == 0 || (first_line != 0 && line >= first_line)) continue;
        first_line = line;
        head = {site};
    }
    if (head.empty()) head = trace_here();
    const bool spins = thread.polls > 1;
    Draft draft{
        Kind::Hang,
        head,
        thread_name(thread) + (spins ? " waits in this loop for a value that never comes"
                                     : " is still in this loop, and shows no sign of ending"),
        std::string(spins ? "Check that another thread writes the value, and can get there "
                            "while this one waits."
                          : "Check that the loop's condition can become false: an unsigned "
                            "number is never below 0, and a step of 0 goes nowhere.") +
            " If the loop is only long, lift the limit with --max-steps 0.",
        {},
        launch_context(thread.block)};
    draft.line = loop_head(place_of(head));
    publish(draft);
    discard_device_output(running->work);
    stop_launch(cudaErrorLaunchTimeout);
}

/// The thread is in some function that the endless loop calls, so it runs on until the outermost
/// function that it comes back to is known.
void find_loop(Watchdog& dog, const Thread& thread, Caller caller) {
    if (&thread == dog.suspect && caller.frame >= dog.outermost_frame) {
        if (caller.frame > dog.outermost_frame) dog.loop.clear();
        dog.outermost_frame = caller.frame;
        if (std::find(dog.loop.begin(), dog.loop.end(), caller.site) == dog.loop.end()) {
            dog.loop.push_back(caller.site);
        }
    }
    if (++dog.watched_steps > steps_to_find_loop) report_hang(dog);
}

[[noreturn]] void report_overflow(Thread& thread, Caller caller) {
    publish({Kind::Crash,
             trace_from(thread, caller),
             thread_name(thread) + " runs out of stack",
             "A thread has at most 512 KiB of local memory. Look for endless recursion, or move a "
             "large local array to global memory.",
             {},
             launch_context(thread.block)});
    stop_launch(cudaErrorIllegalAddress);
}

}  // namespace

void reset_watchdog() {
    the<Watchdog>() = {};
    idleness = {};
    finding_loop = false;
}

void watch(Thread& thread, Caller caller) {
    Watchdog& dog = the<Watchdog>();
    if (reinterpret_cast<Address>(__builtin_frame_address(0)) < thread.stack + stack_reserve) {
        report_overflow(thread, caller);
    }
    if (finding_loop) return find_loop(dog, thread, caller);
    const std::uint64_t used = fuel_quantum - thread.fuel;
    thread.fuel = fuel_quantum;
    thread.steps += used;

    if (is_too_long(dog, thread, used)) {
        dog.suspect = &thread;
        finding_loop = running->tracing = true;
        find_loop(dog, thread, caller);
    } else if (thread.steps > time_slice && !thread.had_time_slice &&
               thread.recent[0].address != 0 &&
               thread.recent[0].address == thread.recent[2].address) {
        thread.had_time_slice = true;
        take_turn();
    }
}

}  // namespace cudasim
