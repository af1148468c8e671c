#include "sim/cuda/driver/toolkit.hpp"

namespace cudasim::driver {

const char* const version =
    "cudasim-c++, which stands in for nvcc: NVIDIA (R) Cuda compiler driver\n"
    "It models the CUDA compilation tools, release 13.0, V13.0.0\n";

std::string toolkit_settings(const Toolchain& toolchain) {
    // The link command is the driver's own, so a program of CUDA sources links without `exec` too.
    // From the line of ld, CMake learns where the libraries are when another compiler links.
    return support::replaced(R"(#$ TOP=@
#$ PATH=@/bin
#$ INCLUDES="-I@/include"
#$ SYSTEM_INCLUDES="-isystem" "@/include"
#$ LIBRARIES="-L@/lib64"
#$ cicc -arch compute_90
ld "-L@/lib64"
#$ "@/bin/nvcc" "-L@/lib64" -lcudadevrt -lcudart_static
)",
                             "@", toolchain.home + "/cudasim");
}

}  // namespace cudasim::driver
