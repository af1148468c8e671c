// Whether a .cu file is accepted, once the compiler has had its rewritten text.
#pragma once

#include "sim/cuda/driver/side_rules.hpp"
#include "sim/cuda/driver/toolchain.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace cudasim::driver {

struct CudaUnit {
    std::string preprocessed;
    Arguments compiler;  ///< With all its flags, but with no input or output.
    SideOptions sides;
    std::string rewritten_file = {};
    std::string object = {};
    bool hides_warnings = false;
    std::string prelude = {};  ///< The header that comes before the text.
};

/// Prints the warnings. Throws if the compiler refused the file, or if nvcc would.
void judge(const CudaUnit& unit, const support::Finished& compiled,
           support::TemporaryFolder& scratch);

}  // namespace cudasim::driver
