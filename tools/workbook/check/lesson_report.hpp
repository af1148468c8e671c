// Reads the records of a lesson's program. common/report.hpp is the other side of this.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/process.hpp"
#include "workbook/base/files.hpp"
#include "workbook/base/text.hpp"

namespace tool {

/// An element of one of a lesson's arrays. The index is negative before the array's start.
struct Element {
    std::string array;
    std::int64_t index = 0;
};

/// What lesson 01 learns of the machine.
struct SetupFacts {
    Strings devices = {};
    bool has_fault = false;  ///< The program's notes describe it.
    bool needs_fix = false;
};

/// A part of a lesson that needs newer hardware than the device has.
struct PartNotRun {
    std::string name;
    std::string why;
};

struct LessonReport {
    /// Why the program ended before all was checked.
    enum class Stop { None, Wrong, NotRun, BadCall };

    std::string device = {};  ///< Empty if the program did not get as far as opening one.
    bool on_gpu = false;
    Strings passed_parts = {};
    std::vector<PartNotRun> parts_not_run = {};
    Stop stop = Stop::None;
    std::string why = {};                  ///< What it says of its stop, for people.
    Strings failed_case = {};              ///< The arguments that run that case alone.
    std::optional<Element> mismatch = {};  ///< The first wrong element of that case.
    bool api_error = false;                ///< Whether a call, or the kernels' build, failed.
    SetupFacts setup = {};
    Strings printed = {};  ///< The words for these records, as standard error has them.
};

/// Skips a checker's records, and any line that is not whole. With no file, the report is empty.
LessonReport read_lesson_report(const fs::path& file);

/// Whether the workspace's common/ writes records. That of version 0.1.0 does not, and a workspace
/// keeps it until `init` is run again.
bool lessons_write_records();

/// What the exit status says, for a lesson that writes none.
LessonReport report_from_status(const support::Finished& process);

}  // namespace tool
