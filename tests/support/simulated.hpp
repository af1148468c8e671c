// Builds a CUDA program with the simulator, runs it, and reads what it reported.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "findings/report.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/source_text.hpp"
#include "support/strings.hpp"
#include "tests/support/catch.hpp"

namespace simulated {

namespace fs = std::filesystem;
using support::split;

using Variables = std::map<std::string, std::string>;

struct Outcome {
    support::Finished process;
    findings::Report report;

    /// The findings and standard error, for the message of a test that fails.
    std::string describe() const {
        std::string text;
        const auto no_source = [](const findings::Place&) { return std::optional<std::string>(); };
        for (const auto& finding : report.findings) text += findings::format(finding, no_source);
        return text + report.unsupported + process.errors;
    }
};

class Program {
public:
    explicit Program(const fs::path& source, const std::vector<std::string>& options = {},
                     const Variables& variables = {}) {
        const fs::path compiler = fs::path(WORKBOOK_TOOLS_DIR) / "cudasim-c++";
        const fs::path cache = fs::path(WORKBOOK_BINARY_DIR) / "tests/cudasim-cache";
        support::Command build{{compiler, "--cache", cache, "-o", executable(), source}, variables};
        build.arguments.insert(build.arguments.end(), options.begin(), options.end());
        const support::Finished built = support::run(build);
        INFO(built.errors.substr(0, 3000));
        REQUIRE(built.succeeded());
    }

    Outcome run(const std::string& argument = {}, bool count = false,
                const Variables& variables = {}) const {
        const fs::path report = folder_.path() / "report";
        fs::remove(report);
        support::Command command{{executable()}, variables};
        command.environment["WORKBOOK_REPORT"] = report;
        if (!argument.empty()) command.arguments.push_back(argument);
        if (count) command.environment["WORKBOOK_STATS"] = "1";
        command.time_limit = std::chrono::minutes(2);
        Outcome outcome{support::run(command), findings::read_report(report)};
        INFO(outcome.describe());
        REQUIRE(outcome.process.ending != support::Ending::TooSlow);
        return outcome;
    }

private:
    std::string executable() const { return folder_.path() / "program"; }

    support::TemporaryFolder folder_;
};

/// The .cu files in a folder, in the order of their names.
inline std::vector<fs::path> sources_in(const fs::path& folder) {
    std::vector<fs::path> sources;
    for (const fs::path& file : support::entries_of(folder)) {
        if (file.extension() == ".cu") sources.push_back(file);
    }
    REQUIRE(!sources.empty());
    return sources;
}

inline std::vector<std::string> lines_of(const fs::path& file) {
    return split(support::read_source(file), '\n');
}

/// What follows "// KEY: " in a line.
inline std::optional<std::string> mark(const std::string& line, const std::string& key) {
    const std::string start = "// " + key + ": ";
    const std::size_t at = line.find(start);
    if (at == std::string::npos) return std::nullopt;
    return line.substr(at + start.size());
}

/// What follows the first "// KEY: " in a file.
inline std::optional<std::string> mark_in(const fs::path& file, const std::string& key) {
    for (const std::string& line : lines_of(file)) {
        if (auto text = mark(line, key)) return text;
    }
    return std::nullopt;
}

}  // namespace simulated
