#include "sim/cuda/driver/prelude.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>

namespace cudasim::driver {
namespace {

namespace fs = std::filesystem;

std::string default_cache() {
    const char* base = std::getenv("XDG_CACHE_HOME");
    if (base != nullptr && *base != '\0') return std::string(base) + "/gpu-workbook";
    const char* home = std::getenv("HOME");
    return home != nullptr ? std::string(home) + "/.cache/gpu-workbook" : "";
}

/// A precompiled header takes tens of megabytes, so only the most recently used are kept.
void evict_old_preludes(const fs::path& cache) {
    constexpr std::size_t kKept = 12;
    constexpr std::chrono::minutes kMayBeInUse(10);
    std::vector<std::pair<fs::file_time_type, fs::path>> by_age;
    std::error_code ignored;  // another run may be removing them too
    for (const fs::path& entry : support::entries_of(cache)) {
        if (entry.filename().string().starts_with("prelude-"))
            by_age.emplace_back(fs::last_write_time(entry, ignored), entry);
    }
    std::sort(by_age.rbegin(), by_age.rend());
    for (std::size_t at = kKept; at < by_age.size(); ++at) {
        if (by_age[at].first + kMayBeInUse < fs::file_time_type::clock::now())
            fs::remove_all(by_age[at].second, ignored);
    }
}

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

    const std::string root = cache.empty() ? default_cache() : cache;
    const std::string folder = root + "/prelude-" + std::to_string(std::hash<std::string>{}(key));
    std::error_code ignored;
    try {
        if (!root.empty()) {
            // One run builds a prelude while the others wait for it.
            const support::Lock lock(folder + "/lock");
            Prelude prelude{support::real_path(folder) + "/prelude.h",
                            support::real_path(folder) + "/macros.h"};
            fs::last_write_time(folder, fs::file_time_type::clock::now(), ignored);
            if (support::is_file(prelude.macros) && support::is_file(prelude.header))
                return prelude;
            build_prelude(prelude, command, text,
                          prelude.header + (toolchain.is_clang ? ".pch" : ".gch"));
            evict_old_preludes(root);
            return prelude;
        }
    } catch (const Failure&) {
        fs::remove_all(folder, ignored);
        throw;
    } catch (const std::runtime_error&) {
        fs::remove_all(folder, ignored);  // The cache cannot be written to.
    }
    Prelude prelude{scratch.new_file(".h"), scratch.new_file(".h")};
    build_prelude(prelude, command, text, "");
    return prelude;
}

}  // namespace cudasim::driver
