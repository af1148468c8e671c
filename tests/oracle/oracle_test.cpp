// The simulator's verdicts on generated kernels against the oracle's.
#include "tests/oracle/generate.hpp"
#include "tests/oracle/judge.hpp"
#include "tests/support/simulated.hpp"

namespace {

std::string listing(const oracle::Kernel& kernel, int line) {
    std::ostringstream text;
    text << kernel.blocks << " blocks of " << kernel.threads() << ", " << kernel.global_bytes
         << " global and " << kernel.shared_bytes << " shared bytes\n";
    for (const oracle::Step& step : kernel.steps) text << line++ << ": " << spell(step) << "\n";
    return text.str();
}

void compare(const oracle::Verdict& expected, const findings::Report& report, int first_line) {
    bool overrun = false, race = false;
    for (const findings::Finding& finding : report.findings) {
        const int step = finding.place.line - first_line;
        if (finding.kind == findings::Kind::OutOfBounds) {
            overrun = true;
            CHECK(expected.out_of_bounds.contains(step));
        } else {
            race = true;
            CHECK(findings::name(finding.kind) == "race");
            CHECK(expected.racing.contains(step));
        }
    }
    CHECK(overrun == !expected.out_of_bounds.empty());
    // An overrun may end the kernel before it races.
    if (expected.out_of_bounds.empty()) CHECK(race == !expected.racing.empty());
}

void check_seed(unsigned seed) {
    const std::vector<oracle::Kernel> kernels = oracle::generate(seed, 150);
    const oracle::Source source = spell(kernels);
    const support::TemporaryFolder folder;
    std::ofstream(folder.path() / "generated.cu") << source.text;
    const simulated::Program program(folder.path() / "generated.cu");
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        const simulated::Outcome outcome = program.run(std::to_string(i));
        INFO("seed " << seed << ", kernel " << i << ": "
                     << listing(kernels[i], source.first_lines[i]) << outcome.describe());
        CHECK(outcome.process.ending == support::Ending::Exited);
        compare(judge(kernels[i]), outcome.report, source.first_lines[i]);
    }
}

}  // namespace

TEST_CASE("the oracle judges a reversal as the rules say") {
    using namespace oracle;
    const Expression always{"true", [](const Position&) { return 1; }};
    const Expression own{"thread", [](const Position& at) { return at.thread; }};
    const Expression opposite{"63 - thread", [](const Position& at) { return 63 - at.thread; }};
    Kernel kernel{.blocks = 2,
                  .width = 64,
                  .global_bytes = 256,
                  .shared_bytes = 256,
                  .steps = {{Action::Store, true, 4, 1, always, own},
                            {Action::Barrier},
                            {Action::Load, true, 4, 1, always, opposite}}};
    CHECK(judge(kernel).racing.empty());
    CHECK(judge(kernel).out_of_bounds.empty());

    SECTION("a warp's barrier does not order two warps") {
        kernel.steps[1].action = Action::WarpBarrier;
        CHECK(judge(kernel).racing == std::set{0, 2});
    }
    SECTION("no barrier orders two blocks") {
        kernel.steps[0].shared = false;
        CHECK(judge(kernel).racing == std::set{0});
    }
    SECTION("one byte short is out of bounds") {
        kernel.shared_bytes = 255;
        CHECK(judge(kernel).out_of_bounds == std::set{0, 2});
    }
}

TEST_CASE("generated kernels get the oracle's verdicts") { check_seed(1); }

TEST_CASE("generated kernels get the oracle's verdicts, for more seeds", "[slow]") {
    for (unsigned seed = 2; seed <= 11; ++seed) check_seed(seed);
}
