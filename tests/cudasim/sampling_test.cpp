// Launches of which only a sample of blocks is checked.
#include "tests/support/simulated.hpp"

namespace {

using simulated::Outcome;

const std::string kSource = WORKBOOK_SOURCE_DIR "/tests/cudasim/programs/sampled.cu";

Outcome run(const std::string& name, const std::string& variable) {
    static const simulated::Program program(kSource, {}, {{"WORKBOOK_SAMPLE", "4"}});
    Outcome outcome = program.run(name, false, {{variable, "4"}});
    UNSCOPED_INFO(outcome.describe());
    return outcome;
}

}  // namespace

TEST_CASE("blocks outside the sample give the same results, from optimized code") {
    const auto [name, output] = GENERATE(table<std::string, std::string>({
        {"sum", "50343936 64"},
        {"gather", "1366 1367"},
        {"optimized", "60 0"},
    }));
    const Outcome outcome = run(name, "WORKBOOK_SAMPLE");
    CHECK(outcome.process.output == "once\n" + output + "\n");
    CHECK(outcome.report.findings.empty());
    CHECK(outcome.report.partial == "4 of 64 blocks");
}

TEST_CASE("a kernel whose threads wait for each other still ends") {
    CHECK(run("spin", "WORKBOOK_SAMPLE").process.output == "once\n64 0\n");
}

TEST_CASE("a sample has the last block, and a crash in another block has its line") {
    const std::string name = GENERATE("overrun", "crash");
    const Outcome outcome = run(name, "WORKBOOK_SAMPLE");
    REQUIRE(outcome.report.findings.size() == 1);
    const int line = outcome.report.findings[0].place.line;
    REQUIRE(line > 0);
    CHECK(simulated::mark(simulated::lines_of(kSource)[line - 1], "fault") == name);
}

TEST_CASE("a program is not blamed for what skipped blocks left unwritten") {
    const Outcome outcome = run(GENERATE("gather", "stale", "assert"), "WORKBOOK_MAX_BLOCKS");
    CHECK(outcome.report.findings.empty());
    CHECK(!outcome.report.partial.empty());
}
