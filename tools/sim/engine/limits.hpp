// The simulated device. It has an H100's limits, but fewer multiprocessors and less memory, so that
// programs which size their work by the device stay quick.
#pragma once

#include <cstddef>

namespace sim::limits {

constexpr std::size_t kMemory = std::size_t{8} << 30;
constexpr unsigned kMultiprocessors = 32;
constexpr unsigned kThreadsPerBlock = 1024;
constexpr unsigned kThreadsPerMultiprocessor = 2048;
constexpr unsigned kBlocksPerMultiprocessor = 32;
constexpr unsigned kBlockDepth = 64;
constexpr unsigned kGridWidth = 0x7fffffff;
constexpr unsigned kGridHeight = 65535;
constexpr std::size_t kSharedPerBlock = 48 << 10;
constexpr std::size_t kSharedPerBlockOptIn = 227 << 10;
constexpr std::size_t kSharedPerMultiprocessor = 228 << 10;
constexpr std::size_t kSharedReservedPerBlock = 1 << 10;
constexpr std::size_t kConstantMemory = 64 << 10;
constexpr std::size_t kTextureAlignment = 512;
constexpr std::size_t kTexturePitchAlignment = 32;

}  // namespace sim::limits
