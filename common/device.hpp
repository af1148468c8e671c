/// @file
/// For your code: what both APIs can do with a device. `cuda.cpp` and `opencl.cpp` each implement
/// it.
#pragma once

#include <memory>
#include <string>

namespace workbook {

struct Gpu;
struct Options;

/// What kind of thing runs the kernels.
enum class DeviceKind {
    Gpu,
    Cpu,
    CudaSimulator,
    OpenClSimulator,
    Oclgrind = OpenClSimulator,  ///< An older name, for code that uses it.
};

/// What both APIs can say of a device.
struct DeviceFacts {
    std::string name;                   ///< As it is shown to the learner.
    DeviceKind kind = DeviceKind::Gpu;  ///< Decides which cases are small enough to run.
    bool checked = false;               ///< Whether a memory checker watches the run.
    int capability = 0;                 ///< In CUDA, the compute capability: 86 for 8.6.

    /// Whether the kernels run in the workbook's simulator, which is far slower than any device.
    bool is_simulated() const {
        return kind == DeviceKind::CudaSimulator || kind == DeviceKind::OpenClSimulator;
    }
};

/// Opens the device that the options name, or else the best one. Throws NotRun if there is none.
std::shared_ptr<Gpu> open_gpu(const Options& options);

/// The part of a Gpu that is the same in both APIs.
const DeviceFacts& facts_of(const Gpu& gpu);

/// Waits for all work on the device, and throws if any of it failed.
void wait_for(const Gpu& gpu);

/// Throws the exception being handled again, as WrongAnswer or NotRun if it is the API's own.
[[noreturn]] void rethrow_explained();

}  // namespace workbook
