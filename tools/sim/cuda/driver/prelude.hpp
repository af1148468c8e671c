// What comes before every .cu file: the simulator's headers, and the standard headers that the
// file uses. It is precompiled once for each set of them.
#pragma once

#include <set>

#include "sim/cuda/driver/toolchain.hpp"
#include "support/files.hpp"

namespace cudasim::driver {

struct Prelude {
    std::string header;  ///< For the compiler, which finds the precompiled form beside it.
    std::string macros;  ///< For the preprocessor: the macros alone, include guards among them.
};

/// `command` is the compiler with its flags. If the cache cannot be written to, nothing is
/// precompiled, and the files are put in `scratch`.
Prelude prepare_prelude(const Toolchain& toolchain, const Arguments& command,
                        const std::set<std::string>& standard_headers, const std::string& cache,
                        support::TemporaryFolder& scratch);

}  // namespace cudasim::driver
