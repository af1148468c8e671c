// The copies and fills of linear memory and of symbols.
#include <cmath>
#include <cstdio>

#include "cudasim/fills.h"
#include "findings/sentences/cuda_rules.hpp"
#include "sim/cuda/runtime/api/transfer.hpp"

namespace cudasim {
namespace {

Region& symbol_region(const Call& call, const void* symbol) {
    const auto address = reinterpret_cast<Address>(symbol);
    Region* region = region_near(address);
    if (region == nullptr || !region->is_variable || region->base != address) {
        call.fail(cudaErrorInvalidSymbol, say::kNotASymbol);
    }
    return *region;
}

cudaError_t copy_symbol(const char* name, const void* symbol, const void* other, bool to_symbol,
                        std::size_t bytes, std::size_t offset, cudaMemcpyKind kind, When when) {
    return api_call(name, [&](Call& call) {
        const Side variable{reinterpret_cast<void*>(symbol_region(call, symbol).base + offset), 0,
                            0, true};
        if (kind == cudaMemcpyHostToHost ||
            kind == (to_symbol ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice)) {
            call.fail(cudaErrorInvalidMemcpyDirection, say::kSymbolDirection);
        }
        transfer(call, to_symbol ? variable : Side{other}, to_symbol ? Side{other} : variable,
                 {bytes, 1, 1}, kind, when);
    });
}

cudaError_t copy_rows(const char* name, Side to, Side from, cudaExtent extent, cudaMemcpyKind kind,
                      When when) {
    return api_call(name, [&](Call& call) { transfer(call, to, from, extent, kind, when); });
}

cudaError_t copy_between(const char* name, Side to, Side from, std::size_t bytes, bool is_local,
                         When when) {
    return api_call(name, [&](Call& call) {
        if (!is_local) call.refuse(cudaErrorInvalidDevice, say::kNoSecondDevice);
        transfer(call, to, from, {bytes, 1, 1}, cudaMemcpyDeviceToDevice, when);
    });
}

cudaError_t fill_rows(const char* name, Side to, int value, cudaExtent extent, When when) {
    check_fill(name, value, false, false);
    return api_call(name, [&](Call& call) { fill(call, to, value, extent, when); });
}

/// As in 0x3f or 0x3f3f3f3f, or in a negative byte.
bool is_byte_pattern(long long value) {
    const long long byte = value & 0xff;
    while (value > 0xff && (value & 0xff) == byte) value >>= 8;
    return value == byte || (value >= -128 && value < 0) ||
           value == static_cast<int>(byte * 0x01010101);
}

}  // namespace

int check_fill(const char* call, double value, bool is_float, bool is_wide) {
    // A small number is meant as an element's value, and a larger one often as a pattern of bits.
    constexpr int kLargestCount = 15;
    const long long whole = std::abs(value) < 1e18 ? static_cast<long long>(value) : -1;
    const int byte = static_cast<int>(whole & 0xff);
    const bool is_count = is_wide && whole != -1 && std::abs(whole) <= kLargestCount;
    if (value != 0 && (is_float || is_count || !is_byte_pattern(whole))) {
        const Exclusive exclusive;
        char text[32];
        std::snprintf(text, sizeof text, "%.10g", value);
        publish({.kind = Kind::Api,
                 .backtrace = backtrace_here(),
                 .message = say::kFillsBytes({{"call", call}, {"byte", byte}, {"value", text}}),
                 .severity = Severity::Warning});
    }
    return byte;
}

}  // namespace cudasim

using namespace cudasim;

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return copy_rows(__func__, {to}, {from}, {bytes, 1, 1}, kind, {});
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return copy_rows(__func__, {to}, {from}, {bytes, 1, 1}, kind, {true, stream});
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
    return copy_rows(__func__, {to, to_pitch}, {from, from_pitch}, {width, height, 1}, kind, {});
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
    return copy_rows(__func__, {to, to_pitch}, {from, from_pitch}, {width, height, 1}, kind,
                     {true, stream});
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
    return fill_rows(__func__, {to}, value, {bytes, 1, 1}, {});
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
    return fill_rows(__func__, {to}, value, {bytes, 1, 1}, {true, stream});
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
    return fill_rows(__func__, {to, pitch}, value, {width, height, 1}, {});
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return fill_rows(__func__, {to, pitch}, value, {width, height, 1}, {true, stream});
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
    return fill_rows(__func__, {to.ptr, to.pitch, to.pitch * to.ysize}, value, extent, {});
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
    return copy_symbol(__func__, symbol, from, true, bytes, offset, kind, {});
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_symbol(__func__, symbol, from, true, bytes, offset, kind, {true, stream});
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
    return copy_symbol(__func__, symbol, to, false, bytes, offset, kind, {});
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_symbol(__func__, symbol, to, false, bytes, offset, kind, {true, stream});
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
    return api_call(__func__, [&](Call& call) {
        call.need(pointer);
        Region& region = symbol_region(call, symbol);
        facts_of(region).address_given = true;
        *pointer = reinterpret_cast<void*>(region.base);
    });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
    return api_call(__func__, [&](Call& call) {
        call.need(bytes);
        *bytes = symbol_region(call, symbol).size;
    });
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           size_t bytes) {
    return copy_between(__func__, {to}, {from}, bytes, to_device == 0 && from_device == 0, {});
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                size_t bytes, cudaStream_t stream) {
    return copy_between(__func__, {to}, {from}, bytes, to_device == 0 && from_device == 0,
                        {true, stream});
}
