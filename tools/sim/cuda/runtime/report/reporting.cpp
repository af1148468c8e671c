#include "sim/cuda/runtime/report/reporting.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "findings/symbolizer.hpp"

namespace cudasim {
namespace {

struct Reporter {
    findings::Settings settings = findings::settings_from_environment();
    findings::ReportWriter writer{settings.report_file};
    findings::Symbolizer symbolizer{{"/cudasim/include/", "/tools/sim/cuda/", "/tools/findings/"}};
    std::vector<LaunchRecord> launches;
};

findings::Finding resolve(const Draft& draft) {
    Trace sites = draft.trace;
    for (const Draft::Note& note : draft.notes) {
        sites.insert(sites.end(), note.trace.begin(), note.trace.end());
    }
    prepare_places(sites);
    findings::Finding finding{draft.kind, draft.severity, place_of(draft.trace), draft.message,
                              {},         draft.context,  draft.advice,          draft.repeats};
    finding.blocks = draft.blocks;
    if (draft.line != 0) finding.place.line = draft.line;
    for (const Draft::Note& note : draft.notes) {
        const findings::Place place = place_of(note.trace);
        if (place.line != 0 && place != finding.place) finding.notes.push_back({place, note.text});
    }
    std::fflush(stdout);
    return finding;
}

}  // namespace

const findings::Settings& settings() { return the<Reporter>().settings; }
findings::ReportWriter& writer() { return the<Reporter>().writer; }

void publish(const Draft& draft) { writer().add(resolve(draft)); }
bool is_repeat(const findings::MistakeKey& key) { return writer().count_repeat(key); }
void publish(const findings::MistakeKey& key, const Draft& draft) {
    writer().add(key, resolve(draft));
}

void give_up(const std::string& why) {
    mode = Mode::Runtime;
    std::fflush(stdout);
    writer().set_unsupported(why);
    writer().finish();
    _exit(2);
}

std::vector<std::uint64_t> blocks_here() {
    if (running == nullptr || current == nullptr) return {};
    return {block_number(current->block->serial)};
}

Trace trace_here() { return findings::current_backtrace(); }

Trace trace_from(const Thread& thread, Caller caller) {
    constexpr std::size_t deepest = 48;
    if (caller.site == 0) return trace_here();
    Trace trace = {caller.site};
    for (Address frame = caller.frame;
         frame - thread.stack < stack_size - 2 * sizeof frame && trace.size() < deepest;) {
        const auto* saved = reinterpret_cast<const Address*>(frame);
        if (saved[0] <= frame) break;
        trace.push_back(saved[1] - 1);
        frame = saved[0];
    }
    return trace;
}

void prepare_places(const Trace& sites) { the<Reporter>().symbolizer.prepare(sites); }

findings::Place place_of(const Trace& trace) { return the<Reporter>().symbolizer.own_place(trace); }

std::vector<findings::Place> places_of(const Trace& trace) {
    return the<Reporter>().symbolizer.own_places(trace);
}

std::vector<LaunchRecord>& launch_history() { return the<Reporter>().launches; }

const LaunchRecord& launch_of_block(std::uint32_t serial) {
    const std::vector<LaunchRecord>& launches = launch_history();
    return *(std::partition_point(
                 launches.begin(), launches.end(),
                 [&](const LaunchRecord& launch) { return launch.first_block <= serial; }) -
             1);
}

}  // namespace cudasim
