// A program to trace, after a first run that lists its launches and its mistakes.
#pragma once

#include <optional>

#include "workbook/check/check.hpp"
#include "workbook/check/problems.hpp"
#include "workbook/check/single_file.hpp"

namespace tool {

struct LessonTrace {
    const Lesson* lesson;
    Apis apis;  ///< The first that fails is drawn, or else the first of all.
    bool solution = false;
    Limits limits = CheckOptions().limits;
    Strings arguments = {};
};

/// The launch to draw when no finding points at one.
enum class Fallback { First, Last, Small };

struct Subject {
    std::string title;
    Strings call;  ///< The words after `workbook trace` that repeat this run.
    Api api;
    Answer answer;
    std::vector<Problem> problems = {};
    int status = 0;                                ///< To exit with.
    std::optional<support::Command> command = {};  ///< Nothing if it could not be built.
    Limits limits = {};
    findings::Report survey = {};
    Fallback fallback = Fallback::First;

    bool was_checked() const { return command && survey.unsupported.empty(); }
};

/// Both print the problems, as `run` and `check` do. The file's program is built in `scratch`.
Subject survey_file(const RunCommand& command, const fs::path& scratch);
Subject survey_lesson(const LessonTrace& command);

/// Runs the program again, up to the end of a launch. Empty if it did not get that far.
std::string record_launch(const Subject& subject, std::uint64_t launch,
                          const std::vector<std::uint64_t>& blocks);

}  // namespace tool
