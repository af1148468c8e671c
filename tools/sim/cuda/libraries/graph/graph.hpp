// A graph is the steps of a capture. It is replayed with a stream for each that was captured.
#pragma once

#include "cudasim/graph_api.h"
#include "sim/cuda/libraries/shared/calls.hpp"
#include "sim/cuda/runtime/api/capture.hpp"

struct CUgraph_st {
    static constexpr const char* kCreate = "cudaStreamEndCapture";
    static constexpr cudasim::library::Status kIfInvalid = {cudaErrorInvalidValue,
                                                            "cudaErrorInvalidValue"};

    std::vector<cudasim::Capture::Step> steps;
    std::vector<cudasim::Stream*> streams;  ///< The first is the one that the capture began in.
};

namespace cudasim::graph {

using Graphs = library::Handles<CUgraph_st>;

/// After a failed capture the graph is null, and the failure has been named.
template <class Object>
Object& find(const Call& call, Object* handle) {
    if (handle == nullptr && results_are_spoiled) throw CallFailed{cudaErrorInvalidValue};
    return library::Handles<Object>::live(call, handle);
}

/// As api_call, for a body that looks up handles.
template <class Body>
cudaError_t graph_call(const char* name, const Body& body) {
    return api_call(name, [&](Call& call) {
        try {
            body(call);
        } catch (const library::Status& status) {
            throw CallFailed{static_cast<cudaError_t>(status.code)};
        }
    });
}

}  // namespace cudasim::graph
