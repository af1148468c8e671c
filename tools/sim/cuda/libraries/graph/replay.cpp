// The calls that run a graph.
#include <algorithm>

#include "sim/cuda/libraries/graph/graph.hpp"

struct CUgraphExec_st {
    static constexpr const char* kCreate = "cudaGraphInstantiate";
    static constexpr cudasim::library::Status kIfInvalid = CUgraph_st::kIfInvalid;

    CUgraph_st graph;
    std::map<const cudasim::Stream*, cudasim::Stream*> lanes = {};  ///< By the captured stream.
    sim::Work last_end = 0;  ///< A launch waits for the one before it, in whatever stream.
};

namespace cudasim::graph {
namespace {

using ReadyGraphs = library::Handles<CUgraphExec_st>;

std::size_t count_work(const CUgraph_st& graph) {
    return std::ranges::count_if(graph.steps,
                                 [](const Capture::Step& step) { return bool(step.replay); });
}

Stream& lane_of(CUgraphExec_st& ready, const Capture::Step& step, Stream& launched_in) {
    if (step.stream == ready.graph.streams.front()) return launched_in;
    Stream*& lane = ready.lanes[step.stream];
    if (lane == nullptr) lane = &create_stream(cudaStreamNonBlocking, 0);
    return *lane;
}

/// Each step is a call of its own, so a host function runs outside the runtime's lock.
cudaError_t replay(CUgraphExec_st& ready, Stream& stream) {
    std::vector<Work> markers(1);  // By step.
    for (const Capture::Step& step : ready.graph.steps) {
        Stream* lane = nullptr;
        {
            const Exclusive exclusive;
            lane = &lane_of(ready, step, stream);
            markers.push_back(
                step.replay ? 0 : enqueue(*lane, WorkKind::Marker, markers[step.awaited]));
        }
        if (!step.replay) continue;
        replayed_place = &step.captured_at;
        const cudaError_t result = step.replay(handle_of(*lane));
        replayed_place = nullptr;
        if (result != cudaSuccess) return result;
    }
    const Exclusive exclusive;
    ready.last_end = enqueue(stream, WorkKind::Marker);
    return cudaSuccess;
}

}  // namespace

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* ready, cudaGraph_t graph,
                                 unsigned long long /*flags*/) {
    return graph_call(__func__, [&](Call& call) {
        call.need(ready);
        *ready = nullptr;
        *ready = ReadyGraphs::create({find(call, graph)}, "cudaGraphExecDestroy");
    });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t ready, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* info) {
    return graph_call(__func__, [&](Call& call) {
        call.need(info);
        CUgraph_st& old = find(call, ready).graph;
        const bool fits = count_work(old) == count_work(find(call, graph));
        *info = {
            fits ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorTopologyChanged, {}, {}};
        // Programs try an update, and instantiate anew if it fails.
        if (!fits) throw CallFailed{cudaErrorGraphExecUpdateFailure};
        old = *graph;
    });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t ready, cudaStream_t stream) {
    return graph_call(__func__, [&](Call& call) {
        find(call, ready);
        call.stream(stream);
    });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream) {
    Stream* found = nullptr;
    const cudaError_t result = graph_call(__func__, [&](Call& call) {
        found = &call.stream(stream);
        forbid_capture_of(call, *found);
        enqueue(*found, WorkKind::Marker, find(call, ready).last_end);
    });
    return result == cudaSuccess ? replay(*ready, *found) : result;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready) {
    return graph_call(__func__, [&](Call& call) {
        find(call, ready).graph = {};
        ReadyGraphs::destroy(call, ready);
    });
}

}  // namespace cudasim::graph
