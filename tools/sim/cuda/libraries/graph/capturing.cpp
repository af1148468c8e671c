// The calls that make a graph.
#include <algorithm>

#include "findings/sentences/graphs.hpp"
#include "sim/cuda/libraries/graph/graph.hpp"

namespace cudasim::graph {
namespace {

/// Whether all the work is sure to end before the next work of the capture's first stream.
bool is_joined(const Capture& ended) {
    WorkOrder order;
    for (const Capture::Step& step : ended.steps)
        order.enqueue(step.stream->queue(), WorkKind::Marker, {step.awaited});
    const Work end = order.enqueue(ended.origin->queue(), WorkKind::Marker);
    for (Work work = 1; work < end; ++work) {
        if (ended.steps[work - 1].replay && !order.ordered(work, end)) return false;
    }
    return true;
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    return graph_call(__func__, [&](Call& call) {
        Stream& origin = call.stream(stream);
        if (&origin == find_stream(cudaStreamLegacy))
            call.fail(cudaErrorStreamCaptureUnsupported, say::kCaptureOfDefaultStream);
        if (origin.capture != nullptr) {
            call.fail(cudaErrorIllegalState, say::kAlreadyCaptured, Kind::Api,
                      {{origin.capture->begun_at, say::kCaptureBeginsHere}});
        }
        // Never deleted, since events go on pointing to it.
        origin.capture = open_captures().emplace_back(
            new Capture{&origin, backtrace_here(), mode != cudaStreamCaptureModeRelaxed});
    });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
    return graph_call(__func__, [&](Call& call) {
        Capture* ended = call.stream(stream).capture;
        if (ended == nullptr) call.fail(cudaErrorIllegalState, say::kNotCaptured);
        if (ended->origin != &call.stream(stream))
            spoil(call, *ended, cudaErrorStreamCaptureUnmatched, say::kNotCaptured);
        call.need(graph);
        *graph = nullptr;
        ended->has_ended = true;
        std::erase(open_captures(), ended);
        for (Stream* member : ended->streams) member->capture = nullptr;
        if (ended->is_spoiled) throw CallFailed{cudaErrorStreamCaptureInvalidated};
        if (!is_joined(*ended))
            spoil(call, *ended, cudaErrorStreamCaptureUnjoined, say::kCaptureNotJoined);
        *graph = Graphs::create({std::move(ended->steps), ended->streams}, "cudaGraphDestroy");
    });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
    return graph_call(__func__, [&](Call& call) {
        call.need(status);
        const Capture* open = call.stream(stream).capture;
        *status = open == nullptr    ? cudaStreamCaptureStatusNone
                  : open->is_spoiled ? cudaStreamCaptureStatusInvalidated
                                     : cudaStreamCaptureStatusActive;
    });
}

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
    return graph_call(__func__, [&](Call& call) {
        call.need(graph);
        call.check_flags(flags == 0);
        *graph = Graphs::create({}, "cudaGraphDestroy");
    });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
    return graph_call(__func__, [&](Call& call) {
        call.need(clone);
        *clone = Graphs::create(find(call, graph), "cudaGraphDestroy");
    });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
    return graph_call(__func__, [&](Call& call) {
        call.need(count);
        std::vector<cudaGraphNode_t> all;
        for (Capture::Step& step : find(call, graph).steps) {
            if (step.replay) all.push_back(reinterpret_cast<cudaGraphNode_t>(&step));
        }
        const std::size_t room = nodes == nullptr ? all.size() : *count;
        *count = std::min(room, all.size());
        all.resize(room);
        if (nodes != nullptr) std::ranges::copy(all, nodes);
    });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return graph_call(__func__, [&](Call& call) {
        find(call, graph) = {};
        Graphs::destroy(call, graph);
    });
}

}  // namespace cudasim::graph
