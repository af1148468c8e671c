// A kernel of Thrust or CUB means nothing to the program's author. So findings name the function
// that the program called, and stand at that call.
#pragma once

#include "sim/engine/launch.hpp"

namespace cudasim {

/// Such as "thrust::reduce": the innermost function of the backtrace that the program called itself.
const char* library_function(const sim::Backtrace& backtrace);

}  // namespace cudasim
