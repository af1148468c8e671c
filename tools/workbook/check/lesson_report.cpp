#include "workbook/check/lesson_report.hpp"

#include "support/json.hpp"
#include "workbook/base/error.hpp"

namespace tool {
namespace {

void add_record(const Json::Value& record, LessonReport& report) {
    using Stop = LessonReport::Stop;
    const auto text = [&record](const char* key) { return record[key].asString(); };
    const std::string type = text("type");
    if (type == "device") {
        report.device = text("name");
        report.on_gpu = record["gpu"].asBool();
    } else if (type == "part") {
        report.passed_parts.push_back(text("name"));
    } else if (type == "part-not-run") {
        report.parts_not_run.push_back({text("name"), text("text")});
    } else if (type == "case") {
        report.failed_case.clear();
        for (const Json::Value& word : record["arguments"])
            report.failed_case.push_back(word.asString());
    } else if (type == "mismatch") {
        report.mismatch = {text("array"), record["index"].asInt64()};
    } else if (type == "api-error") {
        report.api_error = true;
    } else if (type == "wrong" || type == "not-run" || type == "bad-call") {
        report.stop = type == "wrong"     ? Stop::Wrong
                      : type == "not-run" ? Stop::NotRun
                                          : Stop::BadCall;
        report.why = text("text");
    } else if (type == "device-found") {
        report.setup.devices.push_back(text("name"));
    } else if (type == "setup-fault") {
        report.setup.has_fault = true;
        report.setup.needs_fix |= record["needs_fix"].asBool();
    }
    if (record.isMember("printed")) report.printed.push_back(text("printed"));
}

}  // namespace

LessonReport read_lesson_report(const fs::path& file) {
    LessonReport report;
    for (const std::string& line : split(read_file(file).value_or(""))) {
        try {
            add_record(support::parse_json(line), report);
        } catch (const Json::Exception&) {
            continue;  // The program was killed while it wrote this line.
        }
    }
    return report;
}

bool lessons_write_records() { return support::is_file("common/report.hpp"); }

LessonReport report_from_status(const support::Finished& process) {
    using Stop = LessonReport::Stop;
    constexpr int kNotRun = 77;
    if (process.ending != support::Ending::Exited || process.status == kRight) return {};
    const Stop stop = process.status == kNotRun      ? Stop::NotRun
                      : process.status == kWrongCall ? Stop::BadCall
                                                     : Stop::Wrong;
    if (process.errors.empty()) return {};
    return {.stop = stop, .why = std::string(trim(process.errors)), .printed = {process.errors}};
}

}  // namespace tool
