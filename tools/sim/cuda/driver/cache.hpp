// What the driver builds once and keeps: precompiled headers, and the simulator's libraries.
#pragma once

#include <functional>
#include <optional>

#include "sim/cuda/driver/toolchain.hpp"
#include "support/files.hpp"

namespace cudasim::driver {

struct CacheEntry {
    std::string kind;  ///< Starts the folder's name. Only a few folders of each kind are kept.
    std::string key;   ///< All that goes into the files.
    Arguments files;   ///< The entry is whole once these exist, so the last must appear at once.
};

/// The entry's folder, which `fill` has filled in this run or in an earlier one. There is none if
/// the cache cannot be written to. An empty `cache` stands for the usual place.
std::optional<std::string> cached_folder(const std::string& cache, const CacheEntry& entry,
                                         const std::function<void(const std::string&)>& fill);

}  // namespace cudasim::driver
