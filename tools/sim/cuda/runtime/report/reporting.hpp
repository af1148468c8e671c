// Turns what the checks saw into findings: lines of source, names and plain words.
#pragma once

#include "findings/report_writer.hpp"
#include "sim/cuda/runtime/core/launch.hpp"

namespace cudasim {

using findings::Kind;
using findings::Severity;

/// The number of the running block, if there is one.
std::vector<std::uint64_t> blocks_here();

/// A finding whose lines have not been looked up yet, which takes milliseconds.
struct Draft {
    struct Note {
        Trace trace;
        std::string text;
    };

    Kind kind;
    Trace trace;
    std::string message;
    std::string advice;
    std::vector<Note> notes = {};
    std::string context = {};
    Severity severity = Severity::Error;
    std::uint64_t repeats = 0;
    int line = 0;  ///< If set, the finding goes to this line of the trace's file.
    std::vector<std::uint64_t> blocks = blocks_here();
};

const findings::Settings& settings();
findings::ReportWriter& writer();

void publish(const Draft& draft);
/// For a mistake that may be made many times: call is_repeat first, and publish only a new one.
bool is_repeat(const findings::MistakeKey& key);
void publish(const findings::MistakeKey& key, const Draft& draft);

/// Set once some work did not happen as the program meant it to. From then on, memory that was
/// never written and memory that was never freed are only consequences.
inline constinit bool results_are_spoiled = false;

/// Ends the program because the simulator cannot go on, which is not the program's mistake.
[[noreturn]] void give_up(const std::string& why);

Trace trace_here();
/// The calls that led a thread, running or not, to `caller`.
Trace trace_from(const Thread& thread, Caller caller);
void prepare_places(const Trace& sites);
findings::Place place_of(const Trace& trace);
std::vector<findings::Place> places_of(const Trace& trace);

std::vector<LaunchRecord>& launch_history();
const LaunchRecord& launch_of_block(std::uint32_t serial);

/// "4" or "(4, 2)", in as many dimensions as `shape` uses.
std::string index_text(uint3 index, dim3 shape);
std::string launch_name(const char* kernel, dim3 grid, dim3 block);
/// "in reverse<<<4, 32>>>, block 0"
std::string launch_context(const Block* block);
std::string thread_name(const Thread& thread);
/// "tile[2][5]", or "byte 40 of sums" if the type is not known.
std::string element_name(const Variable& variable, long offset);
std::string element_name(const Region& region, Address address);
/// The name and type under which the running kernel, or else the host, knows the address.
Variable known_as(const Region& region, Address address, Address& start);
std::string region_name(const Region& region);
/// Such as "pinned host memory".
const char* memory_name(const Region& region);
const char* verb_of(std::uint8_t flags);

}  // namespace cudasim
