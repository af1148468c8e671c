// Making and destroying texture objects.
#include <algorithm>

#include "sim/cuda/runtime/api/arrays.hpp"
#include "sim/cuda/runtime/leaks.hpp"
#include "sim/cuda/runtime/texture_unit.hpp"
#include "sim/engine/limits.hpp"

namespace cudasim {
namespace {

void check_memory(const Call& call, const Texture& texture) {
    const Region* region = find_region(texture.base);
    if (region == nullptr || region->freed) {
        call.fail(cudaErrorInvalidValue, say::kTextureNotOnDevice);
    }
    if (texture.base % limits::kTextureAlignment != 0 ||
        (!texture.is_linear_memory && texture.pitch % limits::kTexturePitchAlignment != 0)) {
        call.fail(cudaErrorInvalidValue, say::kTextureMisaligned);
    }
    const std::size_t row = texture.size[0] * texture.texel;
    if (row == 0 || texture.size[1] == 0 || row > texture.pitch) {
        call.fail(cudaErrorInvalidValue, say::kTextureShape);
    }
    if (!region->holds(texture.base, (texture.size[1] - 1) * texture.pitch + row)) {
        call.complain(
            say::kTextureOverrun({{"bytes", region->size}, {"name", region_name(*region)}}),
            Kind::OutOfBounds);
    }
}

Texture describe_texture(const Call& call, const cudaResourceDesc& resource) {
    Texture texture{};
    const auto set = [&](const void* base, const cudaChannelFormatDesc& format, cudaExtent extent) {
        texture.base = reinterpret_cast<Address>(base);
        texture.format = format;
        texture.texel = texel_size(call, format);
        texture.size[0] = static_cast<long>(extent.width);
        texture.size[1] = std::max<long>(extent.height, 1);
        texture.size[2] = std::max<long>(extent.depth, 1);
        texture.pitch = extent.width * texture.texel;
    };
    if (resource.resType == cudaResourceTypeArray) {
        const cudaArray& array = find_array(call, resource.res.array.array);
        set(reinterpret_cast<void*>(array.region->base), array.format, array.extent);
        return texture;
    }
    if (resource.resType == cudaResourceTypeLinear) {
        const auto& linear = resource.res.linear;
        set(linear.devPtr, linear.desc, {linear.sizeInBytes / texel_size(call, linear.desc), 1, 1});
        texture.is_linear_memory = true;
    } else if (resource.resType == cudaResourceTypePitch2D) {
        const auto& pitched = resource.res.pitch2D;
        set(pitched.devPtr, pitched.desc, {pitched.width, pitched.height, 1});
        texture.pitch = pitched.pitchInBytes;
    } else {
        call.fail(cudaErrorInvalidValue, say::kUnknownResource);
    }
    check_memory(call, texture);
    return texture;
}

void check_sampling(const Call& call, const Texture& texture) {
    const bool is_float = texture.format.f == cudaChannelFormatKindFloat;
    const bool normalizes = texture.sampling.readMode == cudaReadModeNormalizedFloat;
    if (normalizes && texture.format.x == 32) {
        call.fail(cudaErrorInvalidNormSetting, say::kNormalizeWideTexels);
    }
    if (texture.sampling.filterMode == cudaFilterModeLinear && !is_float && !normalizes) {
        call.fail(cudaErrorInvalidFilterSetting, say::kFilterIntegers);
    }
}

}  // namespace
}  // namespace cudasim

using namespace cudasim;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* /*view*/) {
    return api_call(__func__, [&](Call& call) {
        call.need(texture);
        call.need(resource);
        call.need(sampling);
        Texture made = describe_texture(call, *resource);
        made.sampling = *sampling;
        made.created_at = backtrace_here();
        check_sampling(call, made);
        textures().push_back(std::move(made));
        *texture = textures().size();
        note_created(Handle::OfTexture, *texture);
    });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    return api_call(__func__, [&](Call& call) {
        if (texture == 0) return;
        if (texture > textures().size()) call.fail(cudaErrorInvalidValue, say::kNotATexture);
        textures()[texture - 1].destroyed = true;
        textures()[texture - 1].destroyed_at = backtrace_here();
        note_destroyed(Handle::OfTexture, texture);
    });
}
