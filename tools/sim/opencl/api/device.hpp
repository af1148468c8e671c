// The simulated device's limits, where OpenCL has more of them than the engine.
#pragma once

#include "sim/engine/limits.hpp"

namespace clsim::device {

constexpr std::size_t kMemory = std::size_t{2} << 30;
constexpr std::size_t kBufferAlignment = 128;
constexpr std::size_t kImage2dSize = 16384;
constexpr std::size_t kImage3dSize = 2048;
constexpr std::size_t kImageArraySize = 2048;
constexpr std::size_t kImageBufferSize = std::size_t{1} << 27;

}  // namespace clsim::device
