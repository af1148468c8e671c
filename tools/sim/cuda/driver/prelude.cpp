#include "sim/cuda/driver/prelude.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>

namespace cudasim::driver {
namespace {

std::string default_cache() {
    const char* base = std::getenv("XDG_CACHE_HOME");
    if (base != nullptr && *base != '\0') return std::string(base) + "/gpu-workbook";
    const char* home = std::getenv("HOME");
    return home != nullptr ? std::string(home) + "/.cache/gpu-workbook" : "";
}

/// A precompiled header takes tens of megabytes, so only the most recently used are kept.
void evict_old_preludes(const std::string& cache) {
    constexpr std::size_t kept = 12;
    constexpr std::time_t seconds_in_use = 600;
    std::vector<std::pair<std::time_t, std::string>> entries;
    DIR* folder = opendir(cache.c_str());
    if (folder == nullptr) return;
    while (const dirent* entry = readdir(folder)) {
        const std::string path = cache + "/" + entry->d_name;
        struct stat status {};
        if (std::string_view(entry->d_name).starts_with("prelude-") &&
            stat(path.c_str(), &status) == 0) {
            entries.emplace_back(status.st_mtime, path);
        }
    }
    closedir(folder);
    std::sort(entries.rbegin(), entries.rend());
    for (std::size_t at = kept; at < entries.size(); ++at) {
        if (entries[at].first + seconds_in_use < std::time(nullptr)) {
            remove_folder(entries[at].second);
        }
    }
}

/// The macros file is written last, and all at once: it says that the prelude is whole.
void build_prelude(const Prelude& prelude, const Arguments& command, const std::string& text,
                   const std::string& precompiled) {
    write_file(prelude.header, text);
    const Arguments header = command + Arguments{"-x", "c++-header", prelude.header, "-o"};
    const std::string draft = prelude.macros + ".draft";
    std::vector<Arguments> jobs = {header + Arguments{draft, "-E", "-dM"}};
    if (!precompiled.empty()) jobs.push_back(header + Arguments{precompiled});
    run_compilers(jobs);
    std::string macros = read_file(draft);
    for (const std::string word : {"__host__", "__device__", "__global__", "__shared__",
                                   "__constant__", "__managed__", "__launch_bounds__"}) {
        macros.append("#undef ").append(word).append("\n#define ").append(word);
        macros.append(" ").append(word).append("\n");
    }
    write_file(draft, macros);
    std::rename(draft.c_str(), prelude.macros.c_str());
}

/// Lets one run build a prelude while the others wait for it.
class FolderLock {
public:
    explicit FolderLock(const std::string& folder)
        : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
        flock(descriptor_, LOCK_EX);
    }
    FolderLock(const FolderLock&) = delete;
    ~FolderLock() { close(descriptor_); }

private:
    int descriptor_;
};

}  // namespace

Prelude prepare_prelude(const Toolchain& toolchain, const Arguments& command,
                        const std::set<std::string>& standard_headers, const std::string& cache,
                        TemporaryFolder& scratch) {
    // The standard library avoids some of its own code when it sees __CUDACC__, as under nvcc.
    std::string text = "#include <cuda_runtime.h>\n";
    for (const std::string& header : standard_headers) text += "#include <" + header + ">\n";
    std::string key = toolchain.identity + text;
    for (const std::string& argument : command) key += argument + "\n";

    const std::string root = cache.empty() ? default_cache() : cache;
    const std::string folder = root + "/prelude-" + std::to_string(std::hash<std::string>{}(key));
    if (!root.empty() && make_folders(folder)) {
        Prelude prelude{real_path(folder) + "/prelude.h", real_path(folder) + "/macros.h"};
        const FolderLock lock(folder);
        utimensat(AT_FDCWD, folder.c_str(), nullptr, 0);
        if (is_file(prelude.macros) && is_file(prelude.header)) return prelude;
        try {
            build_prelude(prelude, command, text,
                          prelude.header + (toolchain.is_clang ? ".pch" : ".gch"));
            evict_old_preludes(root);
            return prelude;
        } catch (const Failure& failure) {
            remove_folder(folder);
            if (failure.status == compile_error) throw;
        }
    }
    Prelude prelude{scratch.new_file(".h"), scratch.new_file(".h")};
    build_prelude(prelude, command, text, "");
    return prelude;
}

}  // namespace cudasim::driver
