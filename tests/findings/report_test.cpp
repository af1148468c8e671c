#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "findings/report_writer.hpp"
#include "tests/support/catch.hpp"

namespace {

using findings::Counts;
using findings::Kind;
using findings::ReportWriter;

struct ReportFile {
    std::string name = "/tmp/findings-XXXXXX";

    ReportFile() { close(mkstemp(name.data())); }
    ~ReportFile() { std::remove(name.c_str()); }
    findings::Report read() const { return findings::read_report(name); }
};

findings::Finding race_at(int line, std::string message = "a race") {
    return {Kind::Race, findings::Severity::Error, {"a.cu", line}, std::move(message)};
}

}  // namespace

TEST_CASE("a finding is in the report at once, and whole") {
    const ReportFile file;
    ReportWriter writer(file.name);
    findings::Finding finding = race_at(3, "a \"quoted\"\nline");
    finding.severity = findings::Severity::Warning;
    finding.notes = {{{"b.cu", 4}, "the write"}};
    finding.context = "here";
    finding.advice = "do so";
    writer.add(finding);

    const findings::Report report = file.read();
    REQUIRE(report.findings.size() == 1);
    CHECK(format(report.findings[0], {}) == format(finding, {}));
    CHECK(!report.counted);

    CHECK(!writer.has_errors());
}

TEST_CASE("repeats are merged by key, and by line") {
    const ReportFile file;
    int described = 0;
    {
        ReportWriter writer(file.name);
        for (int round = 0; round < 5; ++round) {
            for (const int key : {1, 2, 3}) {
                const findings::MistakeKey mistake = {Kind::Race, std::uint64_t(key)};
                if (writer.count_repeat(mistake)) continue;
                ++described;
                writer.add(mistake, race_at(key == 3 ? 20 : 10));
            }
        }
    }
    const findings::Report report = file.read();
    CHECK(described == 3);
    REQUIRE(report.findings.size() == 2);
    CHECK(report.findings[0].repeats == 9);
    CHECK(report.findings[1].repeats == 4);
}

TEST_CASE("counts add up, and maxima do not") {
    const ReportFile file;
    for (const std::uint64_t block : {64, 32}) {
        ReportWriter writer(file.name);
        writer.add_totals({{"launches", 1}, {"largest_block", block}});
        writer.add_line_counts({"a.cu", 9}, {{"global_loads", 5}});
        writer.add_line_counts({"a.cu", 2}, {{"global_loads", 1}});
        writer.set_partial(std::to_string(block) + " blocks");
        writer.finish();
    }
    const findings::Report report = file.read();
    CHECK(report.counted);
    CHECK(report.totals == Counts{{"global_loads", 12}, {"largest_block", 64}, {"launches", 2}});
    REQUIRE(report.lines.size() == 2);
    CHECK(report.lines[0].place.line == 2);
    CHECK(report.lines[1].counts == Counts{{"global_loads", 10}});
    CHECK(report.partial == "32 blocks");
}

TEST_CASE("bad bytes and a last line cut short do no harm") {
    const ReportFile file;
    ReportWriter writer(file.name);
    writer.add(race_at(1, "\xD6\xD0 x"));
    writer.set_unsupported("graphs");
    std::FILE* stream = std::fopen(file.name.c_str(), "a");
    std::fputs("[1]\n{\"type\":\"finding\",\"fi", stream);
    std::fclose(stream);

    const findings::Report report = file.read();
    REQUIRE(report.findings.size() == 1);
    CHECK(report.findings[0].message == "\xD6\xD0 x");
    CHECK(report.unsupported == "graphs");
    CHECK(findings::read_report(file.name + ".missing").findings.empty());
}

TEST_CASE("settings come from the environment") {
    setenv("WORKBOOK_MAX_STEPS", "0", 1);
    setenv("WORKBOOK_MAX_BLOCKS", "-3", 1);
    setenv("WORKBOOK_UNINITIALIZED", "0", 1);
    const findings::Settings settings = findings::settings_from_environment();
    CHECK(settings.max_steps == std::uint64_t{0});
    CHECK(settings.max_blocks == 0);
    CHECK(!settings.uninitialized);
    unsetenv("WORKBOOK_MAX_STEPS");
    CHECK(!findings::settings_from_environment().max_steps);
}
