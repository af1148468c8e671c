#include "tests/support/marked_cases.hpp"

namespace {

void check_cuda_cases(const char* name) {
    const auto source = simulated::fs::path(WORKBOOK_SOURCE_DIR) / "tests/programs/cases" / name;
    const simulated::Program program(source);
    simulated::check_marked_cases(source,
                                  [&](const std::string& each) { return program.run(each); });
}

}  // namespace

TEST_CASE("mistakes with the host's arrays are named") { check_cuda_cases("host-arrays.cu"); }

TEST_CASE("a mistake's advice gives its cause") { check_cuda_cases("causes.cu"); }

TEST_CASE("what Compute Sanitizer names is named") { check_cuda_cases("sanitizer.cu"); }

TEST_CASE("the race check knows an atomic's scope and memory order") {
    check_cuda_cases("memory-orders.cu");
}

TEST_CASE("mistakes with cuBLAS and cuRAND are named", "[slow]") {
    check_cuda_cases("libraries.cu");
}

TEST_CASE("a mistake that shows inside Thrust or CUB stands at the call", "[slow]") {
    check_cuda_cases("thrust-and-cub.cu");
}
