// The simulator against what a real GPU printed and counted.
#include "tests/support/simulated.hpp"

namespace {

using namespace simulated;

const char* const here = WORKBOOK_SOURCE_DIR "/tests/conformance";

std::vector<std::string> recording(const std::string& name) {
    return lines_of(fs::path(here) / "recorded" / (name + ".txt"));
}

/// Only the lines that differ, so that a failure is short enough to read.
std::string differences(const std::vector<std::string>& gpu, const std::vector<std::string>& ours) {
    std::string text;
    for (std::size_t i = 0; i < std::min(gpu.size(), ours.size()); ++i) {
        if (gpu[i] != ours[i]) text += "GPU: " + gpu[i] + "\nsim: " + ours[i] + "\n";
    }
    if (gpu.size() != ours.size()) {
        text += std::to_string(ours.size()) + " lines, not " + std::to_string(gpu.size()) + "\n";
    }
    return text;
}

void compare(const Program& program, const std::string& name, const std::string& argument = {}) {
    const Outcome outcome = program.run(argument);
    const auto gpu = recording(argument.empty() ? name : name + "." + argument);
    const std::string different = differences(gpu, split(outcome.process.output, '\n'));
    INFO(argument << "\n" << different);
    CHECK(different.empty());
    if (name.starts_with("errors-")) return;
    INFO(outcome.describe());
    CHECK(outcome.report.findings.empty());
    CHECK(outcome.process.succeeded());
}

void compare_programs(bool are_slow) {
    for (const fs::path& source : sources_in(fs::path(here) / "programs")) {
        if (mark_in(source, "slow").has_value() != are_slow) continue;
        const std::string name = source.stem();
        DYNAMIC_SECTION(name) {
            const Program program(source);
            if (const auto runs = mark_in(source, "runs")) {
                for (const std::string& argument : split(*runs, ' '))
                    compare(program, name, argument);
            } else {
                compare(program, name);
            }
        }
    }
}

}  // namespace

TEST_CASE("programs print what they print on a GPU") { compare_programs(false); }

TEST_CASE("programs that take long to build print what they print on a GPU", "[slow]") {
    compare_programs(true);
}

TEST_CASE("transactions and bank conflicts are those that Nsight Compute counts") {
    const std::vector<std::string> table = recording("counts");
    REQUIRE(table.size() > 10);
    const std::vector<std::string> heading = split(table[0], ' ');
    const Program program(fs::path(here) / "patterns.cu");
    for (std::size_t row = 1; row < table.size(); ++row) {
        const std::vector<std::string> cells = split(table[row], ' ');
        REQUIRE(cells.size() == heading.size());
        Outcome outcome = program.run(cells[0], true);
        INFO(outcome.describe());
        REQUIRE(outcome.report.counted);
        CHECK(outcome.report.findings.empty());
        for (std::size_t column = 1; column < cells.size(); ++column) {
            INFO(cells[0] << ": " << heading[column]);
            CHECK(outcome.report.totals[heading[column]] == std::stoull(cells[column]));
        }
    }
}
