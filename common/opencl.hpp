/// @file
/// For your code: an OpenCL device, with its context, queue and built kernels.
#pragma once

// OpenCL 1.2 runs everywhere. With exceptions on, a failed call throws cl::Error.
/// @cond
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
/// @endcond
#include <CL/opencl.hpp>

#include <string>
#include <vector>

#include "common/device.hpp"

namespace workbook {

/// The device in use, ready for work. Lesson 02's `demo.cpp` makes the same four objects by hand.
struct Gpu : DeviceFacts {
    cl::Device device;       ///< The GPU, or a CPU if there is none.
    cl::Context context;     ///< Owns buffers and programs.
    cl::CommandQueue queue;  ///< Runs copies and kernels, in order.
    cl::Program program;     ///< The lesson's `.cl` file, built for this device.
};

/// Every device of every platform, GPUs first. Throws NotRun if there is none.
std::vector<cl::Device> opencl_devices();

/// Makes a context and a queue for `device`, and builds the lesson's kernels for it.
Gpu open_device(const cl::Device& device, const Options& options);

/// The name of an error code, such as "CL_INVALID_VALUE".
std::string opencl_error_name(cl_int code);

/// The lesson's `.cl` file, unless `--kernel` names another. The build sets it.
extern const char* const kKernelFile;

/// Gives the "file:line" that the last cl::Error came from. Portable C++17 cannot know that, so
/// this is null unless the build links something that does.
inline std::string (*locate_opencl_error)() = nullptr;

}  // namespace workbook

// Not for your code. This header was released with these declarations, so it still brings them.
#include "common/opencl_bytes.hpp"
