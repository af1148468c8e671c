// The copies and fills of linear memory and of symbols.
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

cudaError_t fill_rows(const char* name, Side to, int value, cudaExtent extent, When when) {
    return api_call(name, [&](Call& call) { fill(call, to, value, extent, when); });
}

}  // namespace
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
