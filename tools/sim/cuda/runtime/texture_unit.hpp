// Texture objects, as the texture unit sees them.
#pragma once

#include "cudasim/texture_api.h"
#include "sim/cuda/runtime/front_end.hpp"

namespace cudasim {

struct Texture {
    Address base;
    long size[3];  ///< In texels; 1 for a dimension that is not used.
    std::size_t texel, pitch;
    cudaChannelFormatDesc format;
    cudaTextureDesc sampling;
    bool is_linear_memory;
    Backtrace created_at;
    Backtrace destroyed_at = {};
    bool destroyed = false;
};

/// A texture object is its index here, plus one.
inline std::vector<Texture>& textures() { return the<std::vector<Texture>>(); }

}  // namespace cudasim
