// Runs a built program within limits, under a checker or on a real device.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "findings/report.hpp"
#include "support/process.hpp"
#include "workbook/check/lesson_report.hpp"
#include "workbook/lessons/lesson.hpp"

namespace tool {

struct Limits {
    unsigned seconds = 0;  ///< With no output and no progress. 0 is no limit.
    std::uint64_t max_blocks = 0;
    std::uint64_t sample = 0;
    std::optional<std::uint64_t> max_steps = {};
    /// For `grade`: printing does not restart the clock, and a run of one part must meet its demands.
    bool grading = false;
};

/// "the CUDA simulator" or "the OpenCL simulator".
std::string simulator_of(Api api);

/// This machine's memory, in bytes.
std::size_t machine_memory();

/// What a lesson's program gets. A sound one prints a page, and needs far less memory.
support::Command limited_command(const Strings& arguments, const Limits& limits);

/// The same under a checker, with the checks that the lesson turns off.
support::Command checker_command(const Lesson& lesson, Api api, const Strings& arguments,
                                 const Limits& limits);

struct CheckedRun {
    support::Finished process;
    findings::Report report = {};
    LessonReport lesson = {};
    bool has_report = false;  ///< Whether any program used a simulator.
};

/// Runs `command` with no checker, on a real device.
CheckedRun run_on_real_device(const support::Command& command);

/// Runs `command` with its API's checker watching. A CUDA program has that built in.
CheckedRun run_checked(const support::Command& command, Api api, const Limits& limits,
                       bool counting);

/// The same for several commands, side by side. Results are in the same order.
std::vector<CheckedRun> run_all_checked(std::vector<support::Command> commands, Api api,
                                        const Limits& limits, bool counting);

}  // namespace tool
