// Texture reads in device code.
#pragma once

#include "builtin.h"
#include "texture_api.h"

namespace cudasim {

/// Four channels of 32 bits, as the texture unit returns them: floats or integers.
struct Texel {
    unsigned channels[4];
};

Texel sample_texture(cudaTextureObject_t texture, bool as_float, int dimensions, float x, float y,
                     float z);
Texel fetch_texel(cudaTextureObject_t texture, bool as_float, int index);

template <class T>
constexpr bool has_float_channels = std::is_floating_point<typename ChannelOf<T>::Type>::value;

template <class T>
CUDASIM_PURE T from_texel(Texel texel) {
    constexpr size_t width = sizeof(typename ChannelOf<T>::Type);
    static_assert(width <= 4, "a texture's channels have at most 32 bits");
    T result;
    for (size_t byte = 0; byte < sizeof(T); ++byte) {
        ((unsigned char*)&result)[byte] = texel.channels[byte / width] >> 8 * (byte % width);
    }
    return result;
}

}  // namespace cudasim

template <class T>
CUDASIM_ACCESS T tex1Dfetch(cudaTextureObject_t texture, int index) {
    return cudasim::from_texel<T>(
        cudasim::fetch_texel(texture, cudasim::has_float_channels<T>, index));
}
template <class T>
CUDASIM_ACCESS T tex1D(cudaTextureObject_t texture, float x) {
    return cudasim::from_texel<T>(
        cudasim::sample_texture(texture, cudasim::has_float_channels<T>, 1, x, 0, 0));
}
template <class T>
CUDASIM_ACCESS T tex2D(cudaTextureObject_t texture, float x, float y) {
    return cudasim::from_texel<T>(
        cudasim::sample_texture(texture, cudasim::has_float_channels<T>, 2, x, y, 0));
}
template <class T>
CUDASIM_ACCESS T tex3D(cudaTextureObject_t texture, float x, float y, float z) {
    return cudasim::from_texel<T>(
        cudasim::sample_texture(texture, cudasim::has_float_channels<T>, 3, x, y, z));
}

template <class T>
CUDASIM_ACCESS void tex1Dfetch(T* result, cudaTextureObject_t texture, int index) {
    *result = tex1Dfetch<T>(texture, index);
}
template <class T>
CUDASIM_ACCESS void tex2D(T* result, cudaTextureObject_t texture, float x, float y) {
    *result = tex2D<T>(texture, x, y);
}
