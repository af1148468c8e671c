#include "sim/cuda/runtime/texture_unit.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "cudasim/texture_fetch.h"
#include "sim/checks/recording.hpp"
#include "sim/checks/statistics.hpp"
#include "sim/cuda/runtime/hooks/accesses.hpp"
#include "sim/engine/scheduler.hpp"

namespace cudasim {
namespace {

/// The hardware places a sample between texels in steps of 1/256.
constexpr long kFilterSteps = 256;
constexpr long kOutside = -1;

[[noreturn]] void report_bad_texture(Caller caller, Kind kind, const findings::Template& problem,
                                     Draft::Note note) {
    Thread& thread = *running_thread;
    Draft draft = thread_draft(kind, thread, caller, problem({{"thread", thread_name(thread)}}));
    draft.notes = {std::move(note)};
    publish(draft);
    stop_launch(thread);
}

bool gives_floats(const Texture& texture) {
    return texture.format.f == cudaChannelFormatKindFloat ||
           texture.sampling.readMode == cudaReadModeNormalizedFloat;
}

const Texture& find_texture(cudaTextureObject_t handle, bool as_float, bool by_index,
                            Caller caller) {
    if (handle - 1 >= textures().size()) {
        report_bad_texture(caller, Kind::Api, say::kTextureNeverCreated,
                           {launch_history().back().queued_at, say::kTheLaunch});
    }
    const Texture& texture = textures()[handle - 1];
    if (texture.destroyed) {
        report_bad_texture(caller, Kind::UseAfterFree, say::kDestroyedTexture,
                           {texture.destroyed_at, say::kDestroyedHere});
    }
    if (as_float != gives_floats(texture)) {
        report_bad_texture(caller, Kind::Api,
                           as_float ? say::kFloatsFromIntegers : say::kIntegersFromFloats,
                           {texture.created_at, say::kCreatedHere});
    }
    if (by_index && !texture.is_linear_memory) {
        report_bad_texture(caller, Kind::Api, say::kFetchFromArray,
                           {texture.created_at, say::kCreatedHere});
    }
    if (is_counting) count_texture_read(*running_thread, caller);
    return texture;
}

long wrapped(long index, long size) { return (index % size + size) % size; }

long address_texel(const Texture& texture, int axis, long index) {
    const long size = texture.size[axis];
    if (index >= 0 && index < size) return index;
    const cudaTextureAddressMode rule = texture.sampling.addressMode[axis];
    if (rule == cudaAddressModeBorder) return kOutside;
    // Wrapping and mirroring work only with normalized coordinates. Otherwise they clamp.
    if (rule == cudaAddressModeClamp || texture.sampling.normalizedCoords == 0)
        return std::clamp(index, 0L, size - 1);
    if (rule == cudaAddressModeWrap) return wrapped(index, size);
    const long folded = wrapped(index, 2 * size);
    return folded < size ? folded : 2 * size - 1 - folded;
}

Texel load_texel(const Texture& texture, const long (&index)[3], Caller caller) {
    const int bits = texture.format.x;
    const int channels = static_cast<int>(texture.texel) * 8 / bits;
    Texel texel{};
    if (index[0] == kOutside || index[1] == kOutside || index[2] == kOutside) {
        for (int channel = 0; channel < channels; ++channel) {
            texel.channels[channel] =
                std::bit_cast<unsigned>(texture.sampling.borderColor[channel]);
        }
        return texel;
    }
    const Address address = texture.base + (index[2] * texture.size[1] + index[1]) * texture.pitch +
                            index[0] * texture.texel;
    const bool is_signed = texture.format.f == cudaChannelFormatKindSigned;
    if (is_recording) {
        const std::size_t row = texture.size[1] > 1 ? texture.pitch / texture.texel : 0;
        const auto kind = texture.format.f == cudaChannelFormatKindFloat ? NumberType::Real
                          : is_signed                                    ? NumberType::Signed
                                                                         : NumberType::Unsigned;
        record_texture(texture.base, texture.texel, row,
                       {kind, static_cast<std::uint8_t>(bits / 8)});
    }
    check_device_access({running_thread, address, texture.texel, ByTexture, caller});
    for (int channel = 0; channel < channels; ++channel) {
        unsigned& value = texel.channels[channel];
        value = bits == 32   ? reinterpret_cast<const std::uint32_t*>(address)[channel]
                : bits == 16 ? reinterpret_cast<const std::uint16_t*>(address)[channel]
                             : reinterpret_cast<const std::uint8_t*>(address)[channel];
        if (is_signed) value = static_cast<int>(value << (32 - bits)) >> (32 - bits);
        if (bits == 32 || texture.sampling.readMode != cudaReadModeNormalizedFloat) continue;
        const auto largest = static_cast<float>((1 << (bits - int{is_signed})) - 1);
        value = std::bit_cast<unsigned>(
            std::max(-1.0F, static_cast<float>(static_cast<int>(value)) / largest));
    }
    return texel;
}

double in_texels(const Texture& texture, int axis, float coordinate) {
    constexpr double kFar = 1e12;
    const double scale =
        texture.sampling.normalizedCoords != 0 ? static_cast<double>(texture.size[axis]) : 1;
    return std::isnan(coordinate) ? 0 : std::clamp(coordinate * scale, -kFar, kFar);
}

/// The weights of the eight corners are whole 256ths too. The hardware splits the total along z,
/// then x, then y, and rounds each time.
long corner_weight(int corner, const long (&fraction)[3]) {
    const auto share = [](long whole, long part) {
        return (whole * part + kFilterSteps / 2) / kFilterSteps;
    };
    const bool right = (corner & 1) != 0;
    const bool below = (corner & 2) != 0;
    const long plane = (corner & 4) != 0 ? fraction[2] : kFilterSteps - fraction[2];
    const long column = right ? share(plane, fraction[0]) : plane - share(plane, fraction[0]);
    const long diagonal = share(column, right ? fraction[1] : kFilterSteps - fraction[1]);
    return right == below ? diagonal : column - diagonal;
}

Texel filter(const Texture& texture, int dimensions, const float (&point)[3], Caller caller) {
    dimensions = std::max(dimensions, 2);  // A 1D texture is one row, sampled at y = 0.
    long low[3] = {};
    long fraction[3] = {};
    for (int axis = 0; axis < dimensions; ++axis) {
        const auto fixed = static_cast<long>(
            std::floor((in_texels(texture, axis, point[axis]) - 0.5) * kFilterSteps + 0.5));
        fraction[axis] = wrapped(fixed, kFilterSteps);
        low[axis] = (fixed - fraction[axis]) / kFilterSteps;
    }
    double sums[4] = {};
    for (int corner = 0; corner < 1 << dimensions; ++corner) {
        long index[3] = {};
        for (int axis = 0; axis < dimensions; ++axis) {
            index[axis] = address_texel(texture, axis, low[axis] + (corner >> axis & 1));
        }
        const double weight = static_cast<double>(corner_weight(corner, fraction)) / kFilterSteps;
        if (weight == 0) continue;
        const Texel texel = load_texel(texture, index, caller);
        for (int channel = 0; channel < 4; ++channel)
            sums[channel] += weight * std::bit_cast<float>(texel.channels[channel]);
    }
    Texel result{};
    for (int channel = 0; channel < 4; ++channel)
        result.channels[channel] = std::bit_cast<unsigned>(static_cast<float>(sums[channel]));
    return result;
}

}  // namespace

Texel sample_texture(cudaTextureObject_t handle, bool as_float, int dimensions, float x, float y,
                     float z) {
    if (mode != Mode::Device) return {};
    const InRuntime in_runtime;
    const Caller caller = SIM_CALLER;
    const Texture& texture = find_texture(handle, as_float, false, caller);
    const float point[3] = {x, y, z};
    if (texture.sampling.filterMode == cudaFilterModeLinear)
        return filter(texture, dimensions, point, caller);
    long index[3] = {};
    for (int axis = 0; axis < dimensions; ++axis) {
        index[axis] = address_texel(
            texture, axis, static_cast<long>(std::floor(in_texels(texture, axis, point[axis]))));
    }
    return load_texel(texture, index, caller);
}

Texel fetch_texel(cudaTextureObject_t handle, bool as_float, int index) {
    if (mode != Mode::Device) return {};
    const InRuntime in_runtime;
    const Caller caller = SIM_CALLER;
    const Texture& texture = find_texture(handle, as_float, true, caller);
    return index < 0 || index >= texture.size[0] ? Texel{}
                                                 : load_texel(texture, {index, 0, 0}, caller);
}

}  // namespace cudasim
