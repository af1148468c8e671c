#include "sim/checks/reporting.hpp"

#include <unistd.h>

#include <cstdio>

#include "sim/checks/debugger.hpp"
#include "sim/checks/front_end.hpp"
#include "sim/checks/library_code.hpp"
#include "sim/checks/names.hpp"

namespace sim {
namespace {

struct Reporter {
    findings::Settings settings = findings::settings_from_environment();
    findings::ReportWriter writer{settings.report_file};
};

findings::Finding resolve(Draft draft) {
    blame_the_call(draft);
    const auto located = [](const auto& part) {
        return part.place.file.empty() ? place_of(part.backtrace) : part.place;
    };
    findings::Finding finding =
        findings::word_finding(draft.message, draft.advice, draft.context, kFrontEnd.api);
    finding.kind = draft.kind;
    finding.severity = draft.severity;
    finding.place = located(draft);
    if (draft.place.file.empty() && !finding.place.file.empty()) {
        finding.callers = places_of(draft.backtrace);
        finding.callers.erase(finding.callers.begin());
    }
    finding.repeats = draft.repeats;
    finding.blocks = draft.blocks;
    finding.moment = draft.moment;
    for (const Draft::Note& note : draft.notes) {
        const findings::Place place = located(note);
        if (place.line != 0 && place != finding.place)
            finding.notes.push_back({place, worded(note.text)});
    }
    std::fflush(stdout);
    return finding;
}

}  // namespace

Draft thread_draft(Kind kind, const Thread& thread, Caller caller, Message message,
                   Message advice) {
    return {.kind = kind,
            .backtrace = backtrace_of(thread, caller),
            .message = std::move(message),
            .advice = std::move(advice),
            .context = block_context(*thread.block),
            .blocks = {thread.block->number},
            .moment = moment_of(thread)};
}

const findings::Settings& settings() { return the<Reporter>().settings; }
findings::ReportWriter& writer() { return the<Reporter>().writer; }
std::string worded(const Message& message) { return findings::word(message, kFrontEnd.api); }

void publish(const Draft& draft) { writer().add(resolve(draft)); }
bool is_repeat(const findings::MistakeKey& key) { return writer().count_repeat(key); }
void publish(const findings::MistakeKey& key, const Draft& draft) {
    writer().add(key, resolve(draft));
}

void give_up(const Message& why) {
    mode = Mode::Runtime;
    std::fflush(stdout);
    writer().set_unsupported(worded(why));
    writer().finish();
    _exit(2);
}

Backtrace backtrace_here() { return support::current_backtrace(); }

std::uint64_t fingerprint(const Backtrace& backtrace) {
    std::uint64_t sum = 0;
    for (const Site site : backtrace) sum = sum * 1000003 + site;
    return sum;
}

std::vector<findings::Place> places_of(const Backtrace& backtrace) {
    std::vector<findings::Place> places;
    for (const Site site : backtrace) {
        for (const support::SourcePosition& position : support::source_positions(site)) {
            findings::Place place = kFrontEnd.place_of(position);
            if (!place.file.empty()) places.push_back(std::move(place));
        }
    }
    return places;
}

findings::Place place_of(const Backtrace& backtrace) {
    const std::vector<findings::Place> places = places_of(backtrace);
    return places.empty() ? findings::Place{} : places.front();
}

}  // namespace sim
