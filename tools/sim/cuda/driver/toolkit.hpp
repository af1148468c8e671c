// Under `workbook exec`, the driver stands in for nvcc and for the linker. This is what build systems
// need to hear from it. The folder that looks like a CUDA Toolkit is made by Toolkit.cmake.
#pragma once

#include "sim/cuda/driver/toolchain.hpp"

namespace cudasim::driver {

/// The answer to --version, in the form that build systems search.
extern const char* const version;

/// What -v prints. CMake reads the toolkit's folders and the link command from it.
std::string toolkit_settings(const Toolchain& toolchain);

}  // namespace cudasim::driver
