// The one copy that all of the API's copies come down to: slices of rows of bytes.
#pragma once

#include "sim/cuda/runtime/api/call.hpp"

namespace cudasim {

struct Side {
    const void* pointer;
    std::size_t pitch = 0;
    std::size_t slice_pitch = 0;
    bool by_handle = false;  ///< The program named a symbol or an array, not an address.
};

/// When the work is done: in a stream, or, for the calls without Async, mostly before they return.
struct When {
    bool is_async = false;
    cudaStream_t stream = nullptr;
};

void transfer(const Call& call, Side to, Side from, cudaExtent extent, cudaMemcpyKind kind,
              When when);
void fill(const Call& call, Side to, int value, cudaExtent extent, When when);

}  // namespace cudasim
