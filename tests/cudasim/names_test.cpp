// Each name in the real runtime's headers is declared by the simulator, or refused by its feature.
#include <regex>
#include <set>

#include "sim/cuda/driver/unmodelled.hpp"
#include "tests/support/simulated.hpp"

namespace {

/// The names of the API, and of built-in functions, in the lines that come from these headers.
std::set<std::string> names_in(const support::Strings& preprocessor, const std::string& folder) {
    static const std::regex public_name(
        R"(\bcuda[A-Z]\w+|\b(?:__|tex|surf|atomic|make_)\w+(?= ?\())");
    const support::Finished expanded = support::run({preprocessor});
    INFO(expanded.errors);
    REQUIRE(expanded.succeeded());
    std::set<std::string> names;
    bool is_wanted = false;
    for (const std::string& line : support::split(expanded.output)) {
        if (line.starts_with("# ")) is_wanted = support::contains(line, folder);
        if (!is_wanted || line.size() > 20000) continue;
        for (std::sregex_iterator at(line.begin(), line.end(), public_name), end; at != end; ++at)
            names.insert(at->str());
    }
    return names;
}

}  // namespace

TEST_CASE("each name of the real runtime is modelled, or refused by name", "[slow]") {
    if (!support::find_program("nvcc")) {
        std::puts("SKIPPED: nvcc is not installed");
        return;
    }
    const std::string headers = WORKBOOK_TOOLS_DIR "/cudasim/include";
    const support::TemporaryFolder folder;
    const std::string source = folder.path() / "names.cu";
    support::write_in_place(source, "#include <cuda_profiler_api.h>\n");
    const auto real = names_in({"nvcc", "-arch=sm_90", "-E", "-Xcompiler", "-dD", source}, "cuda");
    const auto ours = names_in(
        {"c++", "-std=c++17", "-E", "-dD", "-D__CUDACC__", "-I", headers, "-x", "c++", source}, "");
    REQUIRE(real.size() > 1500);

    // The headers' own helpers and attributes, and what the rewriter refuses before the compiler.
    const std::regex not_public(
        R"(__(cuda|CUDA|NV|nvvm|[A-Z]+_).*|.*__|.*_(impl|helper|ptsz)|__(dv|alignof|cmath_power))"
        R"(|__(any|all|ballot)|cudaVersion)");
    const cudasim::driver::Unmodelled unmodelled(headers);
    support::Strings unknown;
    for (const std::string& name : real) {
        if (!ours.contains(name) && !unmodelled.feature_of(name, {}) &&
            !std::regex_match(name, not_public))
            unknown.push_back(name);
    }
    CAPTURE(unknown);
    CHECK(unknown.empty());
}

TEST_CASE("a slip in a modelled name is not taken for a feature") {
    const cudasim::driver::Unmodelled unmodelled(WORKBOOK_TOOLS_DIR "/cudasim/include");
    CHECK(unmodelled.feature_of("surf2Dwrite", {}) == "surfaces");
    for (const char* slip : {"cudaMemCpy", "cudaMemcpyHostToDevic", "cudaDevAttrMaxThreadPerBlock",
                             "__syncthread", "atomicadd", "cudaStreamCreat", "tex2d"})
        CHECK(!unmodelled.feature_of(slip, {}));
}
