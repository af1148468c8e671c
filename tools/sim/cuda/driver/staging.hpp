// Decoded copies of a source and of the headers that it includes, ready for the preprocessor.
#pragma once

#include <map>
#include <set>

#include "sim/cuda/driver/options.hpp"
#include "sim/cuda/driver/unmodelled.hpp"
#include "support/files.hpp"

namespace cudasim::driver {

struct Staged {
    std::string copy;                              ///< Of the source. It includes the other copies.
    std::map<std::string, std::string> originals;  ///< Of each copy.
    std::set<std::string> standard_headers;        ///< Those that are worth precompiling.
    std::set<std::string> other_headers;           ///< All that are not the program's own.
    bool mentions_architecture = false;            ///< Whether __CUDA_ARCH__ appears anywhere.
    bool includes_cccl = false;
};

/// Each copy starts with a #line that names its original, so no message ever names a copy.
Staged stage(const std::string& source, const Options& options, const Unmodelled& unmodelled,
             support::TemporaryFolder& scratch);

}  // namespace cudasim::driver
