// cudaLaunchKernelEx: a launch whose shape and attributes are in a struct.
#pragma once

#include "hints.h"
#include "kernel.h"

struct cudaLaunchAttribute {
    cudaLaunchAttributeID id;
    cudaLaunchAttributeValue val;
};

struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
    cudaLaunchAttribute* attrs;
    unsigned numAttrs;
};

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                               Arguments&&... arguments) {
    cudasim::Configuration launch(config->gridDim, config->blockDim, config->dynamicSmemBytes,
                                  config->stream);
    launch.is_checked = true;
    for (unsigned i = 0; i < config->numAttrs; ++i) {
        if (config->attrs[i].id == cudaLaunchAttributeCooperative)
            launch.cooperative = config->attrs[i].val.cooperative != 0;
    }
    kernel(static_cast<Arguments&&>(arguments)...);
    return launch.result;
}
