// How a checked program tells the tool what was found: JSON lines, appended to the file that the
// environment variable WORKBOOK_REPORT names. Lines are written as things happen, so a program
// that is killed still leaves its findings behind.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "findings/finding.hpp"

namespace Json {
class Value;
}

namespace findings {

/// Counts by name, such as "global_loads". A name that is missing counts as zero.
using Counts = std::map<std::string, std::uint64_t>;

/// Adds `more` to `counts`. Of the counts that are maxima, such as "largest_block", keeps the
/// larger.
void add_counts(Counts& counts, const Counts& more);

struct LineCounts {
    Place place;
    Counts counts;
};

struct LaunchShape {
    using Triple = std::array<std::uint64_t, 3>;

    std::string kernel;
    Triple grid = {};    ///< In blocks.
    Triple block = {};   ///< In threads.
    Triple offset = {};  ///< Of OpenCL's global ids.

    std::uint64_t blocks() const { return grid[0] * grid[1] * grid[2]; }
    std::uint64_t threads_in_a_block() const { return block[0] * block[1] * block[2]; }
};

Json::Value launch_json(const LaunchShape& shape);

/// A launch whose blocks are so large that a kernel with many registers could not start.
struct WideLaunch {
    std::string kernel;
    std::uint64_t threads;  ///< In a block.
    Place place;
};

struct Report {
    std::vector<Finding> findings;    ///< In the order found, one for each mistake.
    Counts totals;                    ///< Over the whole run.
    std::vector<LineCounts> lines;    ///< Empty when the checker cannot tell lines apart.
    bool counted = false;             ///< Whether counts were asked for and could be taken.
    std::string partial;              ///< What was left out, such as "64 of 4096 blocks"; or empty.
    std::string unsupported;          ///< Why the checker could not judge the program; or empty.
    std::string progress;             ///< How far the last long launch got, in words.
    std::optional<Place> stopped_at;  ///< Where the program was, if it was stopped from outside.
    std::vector<LaunchShape> launches;  ///< Only under WORKBOOK_TRACE.
    std::string recording;              ///< From Recorder::json(); or empty.
    std::vector<WideLaunch> wide_launches;
};

/// Reads a report. A missing file is an empty report, and a last line cut short is ignored.
Report read_report(const std::string& file);

/// What the tool asks of a checker, through the environment.
struct Settings {
    std::string report_file;  ///< WORKBOOK_REPORT. If empty, findings go to standard error.
    bool stats = false;       ///< WORKBOOK_STATS=1
    /// WORKBOOK_PROGRESS: "1" for a line each second on standard error, or "report" for a record.
    enum class Progress { None, Lines, Records } progress = Progress::None;
    bool uninitialized = true;     ///< WORKBOOK_UNINITIALIZED=0 turns that check off.
    std::uint64_t max_blocks = 0;  ///< WORKBOOK_MAX_BLOCKS; 0 is all of them.
    /// WORKBOOK_SAMPLE: how many blocks are checked, while the others run unchecked; 0 is all.
    std::uint64_t sample = 0;
    /// WORKBOOK_MAX_STEPS: the limit on one thread's work. Unset is the checker's own; 0 is none.
    std::optional<std::uint64_t> max_steps;
    /// WORKBOOK_TRACE=N: lists the launches, records the Nth (none for 0), and stops after it.
    std::optional<std::uint64_t> traced_launch;
    std::vector<std::uint64_t> traced_blocks;  ///< WORKBOOK_TRACE_BLOCKS, such as "3,7".
};

Settings settings_from_environment();

}  // namespace findings
