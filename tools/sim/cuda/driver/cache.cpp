#include "sim/cuda/driver/cache.hpp"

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
void evict_old_entries(const fs::path& cache, const std::string& kind) {
    constexpr std::size_t kKept = 12;
    constexpr std::chrono::minutes kMayBeInUse(10);
    std::vector<std::pair<fs::file_time_type, fs::path>> by_age;
    std::error_code ignored;  // another run may be removing them too
    for (const fs::path& entry : support::entries_of(cache)) {
        if (entry.filename().string().starts_with(kind + "-"))
            by_age.emplace_back(fs::last_write_time(entry, ignored), entry);
    }
    std::sort(by_age.rbegin(), by_age.rend());
    for (std::size_t at = kKept; at < by_age.size(); ++at) {
        if (by_age[at].first + kMayBeInUse < fs::file_time_type::clock::now())
            fs::remove_all(by_age[at].second, ignored);
    }
}

}  // namespace

std::optional<std::string> cached_folder(const std::string& cache, const CacheEntry& entry,
                                         const std::function<void(const std::string&)>& fill) {
    const std::string root = cache.empty() ? default_cache() : cache;
    if (root.empty()) return std::nullopt;
    const fs::path folder =
        fs::path(root) / (entry.kind + "-" + std::to_string(std::hash<std::string>{}(entry.key)));
    std::error_code ignored;
    try {
        // One run fills the folder while the others wait for it.
        const support::Lock lock(folder / "lock");
        fs::last_write_time(folder, fs::file_time_type::clock::now(), ignored);
        const auto exists = [&](const std::string& file) {
            return support::is_file(folder / file);
        };
        if (!std::all_of(entry.files.begin(), entry.files.end(), exists)) {
            fill(support::real_path(folder));
            evict_old_entries(root, entry.kind);
        }
        return support::real_path(folder);
    } catch (const Failure&) {
        fs::remove_all(folder, ignored);
        throw;
    } catch (const std::runtime_error&) {
        fs::remove_all(folder, ignored);
        return std::nullopt;
    }
}

}  // namespace cudasim::driver
