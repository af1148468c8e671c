// Which memory __ldg and the other loads and stores with a cache hint may be given.
#pragma once

#include "cudasim/math/cache_hints.h"
#include "sim/checks/access.hpp"

namespace cudasim {

/// For the function or instruction `name`, just before its access.
void check_hint(const char* name, Hint hint, const sim::Access& access);

}  // namespace cudasim
