// For WORKBOOK_SAMPLE, a .cu file is compiled a second time: optimized, and with no checks. The
// blocks outside the sample run that copy of a kernel.
#pragma once

#include "sim/cuda/driver/verdict.hpp"

namespace cudasim::driver {

/// Compiles the unit with `compiler`, and adds the functions to its object file. The two copies
/// share all variables, which are initialized once.
void add_unchecked_copy(const CudaUnit& unit, const Arguments& compiler,
                        support::TemporaryFolder& scratch);

}  // namespace cudasim::driver
