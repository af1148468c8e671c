// Turns what the checks saw into findings, with lines of source.
#pragma once

#include "findings/report_writer.hpp"
#include "findings/sentences/names.hpp"
#include "sim/engine/launch.hpp"

namespace sim {

using findings::Kind;
using findings::literal;
using findings::Message;
using findings::Severity;
namespace say = findings::say;

/// A finding as data. Its lines are looked up, and its messages worded, when it is published.
struct Draft {
    struct Note {
        Backtrace backtrace;
        Message text;
        findings::Place place = {};  ///< If set, it is used instead of the backtrace.
    };
    Kind kind;
    Backtrace backtrace;
    Message message;
    Message advice = {};  ///< If the message has none of its own.
    std::vector<Note> notes = {};
    Message context = {};
    Severity severity = Severity::Error;
    std::uint64_t repeats = 0;
    findings::Place place = {};  ///< If set, it is used instead of the backtrace.
    std::vector<std::uint64_t> blocks = {};
    std::optional<findings::Moment> moment = {};
};

/// For a mistake that a thread makes at `caller`. It names the launch and the block.
Draft thread_draft(Kind kind, const Thread& thread, Caller caller, Message message,
                   Message advice = {});

const findings::Settings& settings();
findings::ReportWriter& writer();
std::string worded(const Message& message);

void publish(const Draft& draft);
/// For a mistake that may be made many times: call is_repeat first, and publish only a new one.
bool is_repeat(const findings::MistakeKey& key);
void publish(const findings::MistakeKey& key, const Draft& draft);

/// Set once some work did not happen as the program meant it to. From then on, memory that was
/// never written and memory that was never freed are only consequences.
inline constinit bool results_are_spoiled = false;

/// Ends the program because the simulator cannot go on, which is not the program's mistake.
[[noreturn]] void give_up(const Message& why);

Backtrace backtrace_here();
/// A number for a findings::MistakeKey.
std::uint64_t fingerprint(const Backtrace& backtrace);
/// The lines of a backtrace that are the program's own, innermost first; and the first of them.
std::vector<findings::Place> places_of(const Backtrace& backtrace);
findings::Place place_of(const Backtrace& backtrace);

}  // namespace sim
