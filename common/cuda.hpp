/// @file
/// For your code: the error check for CUDA calls.
#pragma once

#include <cuda_runtime.h>

#include "common/device.hpp"

/// Stops the program with the error's name, file and line, unless `call` gives `cudaSuccess`.
#define CUDA_CHECK(call) ::workbook::check_cuda((call), #call, __FILE__, __LINE__)

namespace workbook {

/// What CUDA_CHECK() calls.
void check_cuda(cudaError_t error, const char* call, const char* file, int line);

/// The device in use. CUDA remembers it for us, so a CUDA exercise never needs this.
struct Gpu : DeviceFacts {};

}  // namespace workbook

// Not for your code. This header was released with these declarations, so it still brings them.
#include "common/cuda_bytes.hpp"
