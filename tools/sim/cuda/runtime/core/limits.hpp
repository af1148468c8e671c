// The simulated device. It has an H100's limits, but fewer multiprocessors and less memory, so that
// programs which size their work by the device stay quick.
#pragma once

#include <cstddef>

namespace cudasim::limits {

constexpr std::size_t memory = std::size_t{8} << 30;
constexpr unsigned multiprocessors = 32;
constexpr unsigned threads_per_block = 1024;
constexpr unsigned threads_per_multiprocessor = 2048;
constexpr unsigned blocks_per_multiprocessor = 32;
constexpr unsigned block_depth = 64;
constexpr unsigned grid_width = 0x7fffffff;
constexpr unsigned grid_height = 65535;
constexpr std::size_t shared_per_block = 48 << 10;
constexpr std::size_t shared_per_block_opt_in = 227 << 10;
constexpr std::size_t shared_per_multiprocessor = 228 << 10;
constexpr std::size_t shared_reserved_per_block = 1 << 10;
constexpr std::size_t constant_memory = 64 << 10;
constexpr std::size_t texture_alignment = 512;
constexpr std::size_t texture_pitch_alignment = 32;

}  // namespace cudasim::limits
