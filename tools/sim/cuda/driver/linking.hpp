// Joins object files with the simulator, into a program or a library.
#pragma once

#include "sim/cuda/driver/toolchain.hpp"
#include "support/files.hpp"

namespace cudasim::driver {

/// Makes what options.action asks for from these object files and archives.
void link(const Toolchain& toolchain, const Options& options, const Arguments& files,
          support::TemporaryFolder& scratch);

/// Does the job of `ld` for a project that links with its host compiler. A link that names one of
/// CUDA's libraries gets the simulator in their place, and any other link is passed on unchanged.
void stand_in_for_linker(Arguments arguments);

}  // namespace cudasim::driver
