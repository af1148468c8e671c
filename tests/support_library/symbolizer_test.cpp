#include "support/symbolizer.hpp"

#include <functional>

#include "tests/support/catch.hpp"

namespace {

std::vector<support::CodeAddress> backtrace_from_odd_path();

support::SourcePosition first_outside_support(const std::vector<support::CodeAddress>& backtrace) {
    for (const support::CodeAddress address : backtrace) {
        for (const support::SourcePosition& position : support::source_positions(address)) {
            if (position.file.find("tools/support/") == std::string::npos) return position;
        }
    }
    return {};
}

}  // namespace

TEST_CASE("the innermost own line is found through a library's frames") {
    const std::function<std::vector<support::CodeAddress>()> call = support::current_backtrace;
    const auto [position, line] = std::pair(first_outside_support(call()), __LINE__);
    CHECK(position.file.ends_with("symbolizer_test.cpp"));
    CHECK(position.line == line);
    CHECK(support::source_positions(1).empty());
}

TEST_CASE("a path is given back as the compiler got it") {
    const support::SourcePosition position = first_outside_support(backtrace_from_odd_path());
    CHECK(position.file == "my lessons/a:1 (b).cu");
    CHECK(position.line == 7);
}

namespace {

[[gnu::noinline]] std::vector<support::CodeAddress> backtrace_from_odd_path() {
#line 7 "my lessons/a:1 (b).cu"
    auto backtrace = support::current_backtrace();
    backtrace.push_back(0);
    return backtrace;
}

}  // namespace
