#include "sim/checks/hangs.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include "sim/checks/device_output.hpp"
#include "sim/engine/scheduler.hpp"

#include "findings/sentences/control.hpp"
#include "sim/checks/interleaving.hpp"
#include "sim/checks/names.hpp"
#include "sim/checks/steps.hpp"

namespace sim {
namespace {

constexpr std::uint64_t kDefaultLimit = 1'000'000'000;
/// Steps that are slow (long maths, counting) must not delay the verdict for ever.
constexpr double kMostIdleSeconds = 5;
constexpr std::uint64_t kStepsBetweenClockReads = 1 << 20;

constexpr std::uint64_t kStepsToFindLoop = 1 << 20;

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
    if (dog.progress != thread.launch->progress) idleness = {};
    dog.progress = thread.launch->progress;
    if (idleness.steps == 0) dog.idle_since = 0;
    idleness.steps += used;
    if (const std::optional<std::uint64_t>& limit = settings().max_steps) {
        return *limit != 0 &&
               (thread.steps > *limit || idleness.steps > std::max(*limit, kDefaultLimit));
    }
    if ((dog.steps_since_clock += used) > kStepsBetweenClockReads) {
        dog.steps_since_clock = 0;
        if (dog.idle_since == 0) dog.idle_since = processor_seconds();
        if (processor_seconds() > dog.idle_since + kMostIdleSeconds) return true;
    }
    return idleness.steps > kDefaultLimit;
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

[[noreturn]] void report_hang(const Watchdog& dog, Thread& running) {
    const Thread& thread = *dog.suspect;
    // The loop's first line is its head.
    findings::Place head;
    for (const Site site : dog.loop) {
        const findings::Place place = place_of({site});
        if (place.line != 0 && (head.line == 0 || place.line < head.line)) head = place;
    }
    const bool spins = habits[thread].polls > 1;
    Draft draft =
        thread_draft(Kind::Hang, thread, {},
                     (spins ? say::kSpins : say::kEndlessLoop)({{"thread", thread_name(thread)}}),
                     say::kSpinsAdvice);
    draft.backtrace.insert(draft.backtrace.end(), thread.launch->queued_at.begin(),
                           thread.launch->queued_at.end());
    draft.place = {head.file, loop_head(head)};
    publish(draft);
    discard_device_output(thread.launch->work);
    stop_launch(running, Fault::Timeout);
}

/// The thread is in some function that the endless loop calls, so it runs on until the outermost
/// function that it comes back to is known.
void find_loop(Watchdog& dog, Thread& thread, Caller caller) {
    if (&thread == dog.suspect && caller.frame >= dog.outermost_frame) {
        if (caller.frame > dog.outermost_frame) dog.loop.clear();
        dog.outermost_frame = caller.frame;
        if (std::find(dog.loop.begin(), dog.loop.end(), caller.site) == dog.loop.end()) {
            dog.loop.push_back(caller.site);
        }
    }
    if (++dog.watched_steps > kStepsToFindLoop) report_hang(dog, thread);
}

[[noreturn]] void report_overflow(Thread& thread, Caller caller) {
    publish(thread_draft(Kind::Crash, thread, caller,
                         say::kOutOfStack({{"thread", thread_name(thread)}}),
                         say::kOutOfStackAdvice));
    stop_launch(thread, Fault::BadAddress);
}

}  // namespace

void reset_watchdog() {
    the<Watchdog>() = {};
    idleness = {};
    is_finding_loop = false;
    step_limit = settings().max_steps.value_or(0) != 0 ? *settings().max_steps : UINT64_MAX;
}

void watch(Thread& thread, Caller caller) {
    Watchdog& dog = the<Watchdog>();
    if (is_out_of_stack(thread)) report_overflow(thread, caller);
    if (is_finding_loop) return find_loop(dog, thread, caller);
    const std::uint64_t used = kFuelQuantum - std::exchange(thread.fuel, kFuelQuantum);
    thread.steps += used;
    if (!is_too_long(dog, thread, used)) return;
    dog.suspect = &thread;
    is_finding_loop = true;
    find_loop(dog, thread, caller);
}

void report_too_many_steps(Thread& thread) {
    Watchdog& dog = the<Watchdog>();
    if (dog.suspect == nullptr) dog.suspect = &thread;
    report_hang(dog, thread);
}

}  // namespace sim
