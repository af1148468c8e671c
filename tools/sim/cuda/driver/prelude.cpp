#include "sim/cuda/driver/prelude.hpp"

#include "sim/cuda/driver/cache.hpp"

namespace cudasim::driver {
namespace {

namespace fs = std::filesystem;

/// The macros file is written last, and all at once: it says that the prelude is whole.
void build_prelude(const Prelude& prelude, const Arguments& command, const std::string& text,
                   const std::string& precompiled) {
    support::write_in_place(prelude.header, text);
    const Arguments header = command + Arguments{"-x", "c++-header", prelude.header, "-o"};
    const std::string draft = prelude.macros + ".draft";
    std::vector<Arguments> jobs = {header + Arguments{draft, "-E", "-dM"}};
    if (!precompiled.empty()) jobs.push_back(header + Arguments{precompiled});
    run_compilers(jobs);
    std::string macros = support::read_file(draft).value_or("");
    for (const std::string word : {"__host__", "__device__", "__global__", "__shared__",
                                   "__constant__", "__managed__", "__launch_bounds__"}) {
        macros.append("#undef ").append(word).append("\n#define ").append(word);
        macros.append(" ").append(word).append("\n");
    }
    support::write_in_place(draft, macros);
    fs::rename(draft, prelude.macros);
}

}  // namespace

Prelude prepare_prelude(const Toolchain& toolchain, const Arguments& command,
                        const std::set<std::string>& standard_headers, const std::string& cache,
                        support::TemporaryFolder& scratch) {
    // The standard library avoids some of its own code when it sees __CUDACC__, as under nvcc.
    std::string text = "#include <cuda_runtime.h>\n";
    for (const std::string& header : standard_headers) text += "#include <" + header + ">\n";
    std::string key = toolchain.identity + text;
    for (const std::string& argument : command) key += argument + "\n";

    const auto prelude_in = [](const std::string& folder) {
        return Prelude{folder + "/prelude.h", folder + "/macros.h"};
    };
    const auto precompile = [&](const std::string& folder) {
        const Prelude prelude = prelude_in(folder);
        build_prelude(prelude, command, text,
                      prelude.header + (toolchain.is_clang ? ".pch" : ".gch"));
    };
    const auto folder =
        cached_folder(cache, {"prelude", key, {"prelude.h", "macros.h"}}, precompile);
    if (folder) return prelude_in(*folder);
    Prelude prelude{scratch.new_file(".h"), scratch.new_file(".h")};
    build_prelude(prelude, command, text, "");
    return prelude;
}

}  // namespace cudasim::driver
