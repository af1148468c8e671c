#include "findings/report.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "findings/records.hpp"
#include "support/json.hpp"
#include "support/strings.hpp"

namespace findings {
namespace {

std::string record(const char* type, Json::Value body) {
    body["type"] = type;
    return support::json_text(body);
}

Json::Value located(const Place& place) {
    Json::Value json;
    json["file"] = place.file;
    json["line"] = place.line;
    return json;
}

Json::Value json_of(const Counts& counts) {
    Json::Value json(Json::objectValue);
    for (const auto& [count_name, count] : counts) json[count_name] = count;
    return json;
}

std::string text_of(const Json::Value& json, const char* key) {
    return support::member(json, key).asString();
}

Place place_of(const Json::Value& json) { return {text_of(json, "file"), json["line"].asInt()}; }

Counts counts_of(const Json::Value& json) {
    Counts counts;
    for (const std::string& count_name : json["counts"].getMemberNames()) {
        counts[count_name] = json["counts"][count_name].asUInt64();
    }
    return counts;
}

Finding finding_of(const Json::Value& json) {
    Finding finding;
    for (int kind = 0; kind <= static_cast<int>(Kind::Leak); ++kind) {
        if (name(Kind(kind)) == text_of(json, "kind")) finding.kind = Kind(kind);
    }
    if (text_of(json, "severity") == name(Severity::Warning)) finding.severity = Severity::Warning;
    finding.place = place_of(json);
    finding.message = text_of(json, "message");
    for (const Json::Value& note : json["notes"]) {
        finding.notes.push_back({place_of(note), text_of(note, "text")});
    }
    finding.context = text_of(json, "context");
    finding.advice = text_of(json, "advice");
    finding.repeats = json["repeats"].asUInt64();
    for (const Json::Value& call : json["callers"]) finding.callers.push_back(place_of(call));
    for (const Json::Value& block : json["blocks"]) finding.blocks.push_back(block.asUInt64());
    if (const Json::Value& at = json["moment"]; at.isArray())
        finding.moment = {at[0].asUInt64(), at[1].asUInt64(), at[2].asUInt64(), at[3].asUInt64()};
    finding.sentence = json["sentence"].asString();
    for (const std::string& field : json["fields"].getMemberNames()) {
        finding.fields[field] = json["fields"][field].asString();
    }
    return finding;
}

LaunchShape launch_of(const Json::Value& json) {
    LaunchShape shape{text_of(json, "kernel")};
    for (unsigned axis = 0; axis < shape.grid.size(); ++axis) {
        shape.grid[axis] = json["grid"][axis].asUInt64();
        shape.block[axis] = json["block"][axis].asUInt64();
        shape.offset[axis] = json["offset"][axis].asUInt64();
    }
    return shape;
}

void add_line(Report& report, const Place& place, const Counts& counts) {
    for (LineCounts& line : report.lines) {
        if (line.place == place) return add_counts(line.counts, counts);
    }
    report.lines.push_back({place, counts});
}

/// `positions` holds the index of each finding by its id.
void apply_record(const Json::Value& json, Report& report, Counts& positions) {
    const std::string type = text_of(json, "type");
    if (type == "finding") {
        report.findings.push_back(finding_of(json));
        report.findings.back().launches = report.launches.size();
        positions[text_of(json, "id")] = report.findings.size() - 1;
    } else if (type == "repeats") {
        const auto position = positions.find(text_of(json, "id"));
        if (position == positions.end()) return;
        report.findings[position->second].repeats = json["count"].asUInt64();
    } else if (type == "totals") {
        add_counts(report.totals, counts_of(json));
        report.counted = true;
    } else if (type == "line") {
        add_line(report, place_of(json), counts_of(json));
    } else if (type == "launch") {
        report.launches.push_back(launch_of(json));
    } else if (type == "wide-launch") {
        report.wide_launches.push_back(
            {text_of(json, "kernel"), json["threads"].asUInt64(), place_of(json)});
    } else if (type == "recording") {
        report.recording = text_of(json, "text");
    } else if (type == "progress") {
        report.progress = text_of(json, "text");
    } else if (type == "stopped") {
        report.stopped_at = place_of(json);
    } else if (type == "partial") {
        report.partial = text_of(json, "text");
    } else if (type == "unsupported" && report.unsupported.empty()) {
        report.unsupported = text_of(json, "text");
    }
}

std::string variable(const char* variable_name) {
    const char* value = std::getenv(variable_name);
    return value != nullptr ? value : "";
}

std::optional<std::uint64_t> number_variable(const char* variable_name) {
    const std::string value = variable(variable_name);
    if (value.empty() || value.find_first_not_of("0123456789") != std::string::npos) return {};
    return std::strtoull(value.c_str(), nullptr, 10);
}

}  // namespace

void add_counts(Counts& counts, const Counts& more) {
    for (const auto& [count_name, count] : more) {
        const bool is_maximum = count_name.starts_with("largest_") || count_name == "dimensions" ||
                                count_name.ends_with("_shared_bytes");
        std::uint64_t& kept = counts[count_name];
        kept = is_maximum ? std::max(kept, count) : kept + count;
    }
}

Report read_report(const std::string& file) {
    Report report;
    Counts positions;
    std::ifstream input(file, std::ios::binary);
    for (std::string line; std::getline(input, line);) {
        try {
            apply_record(support::parse_json(line), report, positions);
        } catch (const Json::Exception&) {
            continue;  // The program was killed while it wrote this line.
        }
    }
    return report;
}

Settings settings_from_environment() {
    Settings settings;
    settings.report_file = variable("WORKBOOK_REPORT");
    settings.stats = variable("WORKBOOK_STATS") == "1";
    if (variable("WORKBOOK_PROGRESS") == "1") settings.progress = Settings::Progress::Lines;
    if (variable("WORKBOOK_PROGRESS") == "report") settings.progress = Settings::Progress::Records;
    settings.uninitialized = variable("WORKBOOK_UNINITIALIZED") != "0";
    settings.max_blocks = number_variable("WORKBOOK_MAX_BLOCKS").value_or(0);
    settings.sample = number_variable("WORKBOOK_SAMPLE").value_or(0);
    settings.max_steps = number_variable("WORKBOOK_MAX_STEPS");
    settings.traced_launch = number_variable("WORKBOOK_TRACE");
    for (const std::string& block : support::split(variable("WORKBOOK_TRACE_BLOCKS"), ',')) {
        settings.traced_blocks.push_back(std::strtoull(block.c_str(), nullptr, 10));
    }
    return settings;
}

std::string records::finding(const std::string& id, const Finding& found) {
    Json::Value json = located(found.place);
    json["id"] = id;
    json["kind"] = std::string(name(found.kind));
    json["severity"] = std::string(name(found.severity));
    json["message"] = found.message;
    json["notes"] = Json::arrayValue;
    for (const Note& note : found.notes) {
        Json::Value entry = located(note.place);
        entry["text"] = note.text;
        json["notes"].append(std::move(entry));
    }
    json["context"] = found.context;
    json["advice"] = found.advice;
    json["repeats"] = found.repeats;
    for (const std::uint64_t block : found.blocks) json["blocks"].append(block);
    for (const Place& call : found.callers) json["callers"].append(located(call));
    if (const std::optional<Moment>& at = found.moment) {
        for (const std::uint64_t number : {at->launch, at->block, at->thread, at->steps})
            json["moment"].append(number);
    }
    json["sentence"] = found.sentence;
    for (const auto& [field, value] : found.fields) json["fields"][field] = value;
    return record("finding", std::move(json));
}

std::string records::repeats(const std::string& id, std::uint64_t count) {
    Json::Value json;
    json["id"] = id;
    json["count"] = count;
    return record("repeats", std::move(json));
}

std::string records::totals(const Counts& counts) {
    Json::Value json;
    json["counts"] = json_of(counts);
    return record("totals", std::move(json));
}

std::string records::line_counts(const LineCounts& line) {
    Json::Value json = located(line.place);
    json["counts"] = json_of(line.counts);
    return record("line", std::move(json));
}

Json::Value launch_json(const LaunchShape& shape) {
    Json::Value json;
    json["kernel"] = shape.kernel;
    for (unsigned axis = 0; axis < shape.grid.size(); ++axis) {
        json["grid"].append(shape.grid[axis]);
        json["block"].append(shape.block[axis]);
        json["offset"].append(shape.offset[axis]);
    }
    return json;
}

std::string records::launch(const LaunchShape& shape) {
    return record("launch", launch_json(shape));
}

std::string records::wide_launch(const WideLaunch& launch) {
    Json::Value json = located(launch.place);
    json["kernel"] = launch.kernel;
    json["threads"] = launch.threads;
    return record("wide-launch", std::move(json));
}

std::string records::stopped(const Place& place) { return record("stopped", located(place)); }

std::string records::text(const char* type, const std::string& text) {
    Json::Value json;
    json["text"] = text;
    return record(type, std::move(json));
}

}  // namespace findings
