/// @file
/// Grading: tells the `workbook` command what happened, as data. Each record is one line of JSON,
/// added to the file that the variable `WORKBOOK_REPORT` names. Without that variable, nothing is
/// written.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "common/device.hpp"

namespace workbook {

/// One record, such as `Record("part").text("name", "run").write()`.
class Record {
public:
    /// `type` says what kind of record it is. docs/adding-a-lesson.md lists the kinds.
    explicit Record(const char* type);

    /// Adds a field that is text.
    Record& text(const char* key, const std::string& value);
    /// Adds a field that is a list of texts.
    Record& texts(const char* key, const std::vector<std::string>& values);
    /// Adds a field that is a whole number.
    Record& number(const char* key, long long value);
    /// Adds a field that is true or false.
    Record& flag(const char* key, bool value);

    /// Adds the record to the report at once, so that a crash cannot lose it.
    void write() const;
    /// Also prints `words` for people, on standard error. The record holds them too, so that the
    /// command can tell them from what the learner's code prints.
    void write_and_print(const std::string& words);

private:
    Record& field(const char* key, const std::string& json);

    std::string fields_;
};

/// Prints and records the device that the lesson runs on.
void report_device(const DeviceFacts& device);

/// Records the first wrong element. The index is negative before the array's start.
void record_mismatch(const std::string& array, long long index);

/// Prints and records that a part has passed.
void report_passed(const std::string& part, std::FILE* stream = stdout);

/// Prints and records that the device cannot run a part.
void report_not_run(const std::string& part, const std::string& why);

}  // namespace workbook
