// What NVIDIA hardware and tools this machine has.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tool {

struct NvidiaGpu {
    std::string name;
    int architecture;  ///< 90 for sm_90.
};

struct NvidiaDriver {
    bool installed = false;
    std::string error;             ///< Why an installed driver shows no GPU.
    std::optional<NvidiaGpu> gpu;  ///< The one that `wanted` means.
};

/// Asks the driver, if there is one. `wanted` is as for --device, and "" means the first GPU.
NvidiaDriver ask_nvidia_driver(const std::string& wanted = "");

/// nvcc: CUDACXX, or on PATH, or where the toolkit installs it.
std::optional<std::string> find_nvcc();

/// The folders of the libraries that nvcc links with. It is asked, since it may be a script that
/// starts the real one. Folders of stubs, which cannot run, are left out.
std::vector<std::string> library_folders(const std::string& nvcc);

/// What it takes to run CUDA on a real GPU.
struct CudaTarget {
    std::optional<NvidiaGpu> gpu;
    std::string nvcc;
    std::string why_not;         ///< Empty if both are there.
    bool driver_failed = false;  ///< Whether the reason is an error of an installed driver.
};

CudaTarget find_cuda_target(const std::string& wanted);

}  // namespace tool
