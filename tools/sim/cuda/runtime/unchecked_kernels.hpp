// The optimized copies of kernels, which driver/unchecked_copy.cpp adds to a program.
#pragma once

#include "sim/engine/launch.hpp"

namespace cudasim {

/// Null if the kernel was built with no such copy.
sim::ThreadFunction unchecked_copy_of(sim::ThreadFunction checked);

}  // namespace cudasim
