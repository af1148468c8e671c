// The simulator's libraries, such as cuBLAS. Each is compiled when a program first needs it, so
// that none of them makes a learner's first run longer.
#pragma once

#include "sim/cuda/driver/toolchain.hpp"
#include "support/files.hpp"

namespace cudasim::driver {

/// An object file for each library that these object files and archives call. They call the library
/// NAME if one of their symbols starts with NAME, or is in the namespace cudasim::NAME.
Arguments library_objects(const Toolchain& toolchain, const Arguments& objects,
                          const std::string& cache, support::TemporaryFolder& scratch);

}  // namespace cudasim::driver
