#include "sim/cuda/runtime/api/capture.hpp"

#include "findings/sentences/graphs.hpp"

namespace cudasim {
namespace {

/// The default stream waits for every blocking stream, which a captured one cannot give.
void check_default_stream(const Call& call, const Stream& stream) {
    if (&stream != find_stream(cudaStreamLegacy)) return;
    for (Capture* open : open_captures()) {
        for (const Stream* member : open->streams) {
            if (member->flags != cudaStreamNonBlocking)
                spoil(call, *open, cudaErrorStreamCaptureImplicit, say::kDefaultStreamInCapture);
        }
    }
}

}  // namespace

std::vector<Capture*>& open_captures() { return the<std::vector<Capture*>>(); }

bool capture(const Call& call, Stream& stream, const Replay& replay) {
    check_default_stream(call, stream);
    if (stream.capture == nullptr) return false;
    if (stream.capture->is_spoiled) throw CallFailed{cudaErrorStreamCaptureInvalidated};
    stream.capture->steps.push_back({&stream, replay, 0, call.place()});
    return true;
}

bool capture_call(const Call& call, Stream& stream,
                  const std::function<void(Call&, cudaStream_t)>& body) {
    if (open_captures().empty()) return false;
    return capture(call, stream, [name = call.name, body](cudaStream_t in) {
        return api_call(name, [&](Call& again) { body(again, in); });
    });
}

void join_capture(const Call& call, Stream& stream, Capture& joined, Work step) {
    if (&stream == find_stream(cudaStreamLegacy))
        spoil(call, joined, cudaErrorStreamCaptureImplicit, say::kDefaultStreamInCapture);
    if (stream.capture != nullptr && stream.capture != &joined) {
        joined.is_spoiled = true;
        spoil(call, *stream.capture, cudaErrorStreamCaptureMerge, say::kCapturesMerged);
    }
    if (std::exchange(stream.capture, &joined) == nullptr) joined.streams.push_back(&stream);
    joined.steps.push_back({&stream, {}, step});
}

void spoil(const Call& call, Capture& spoiled, cudaError_t error, const Message& problem) {
    if (std::exchange(spoiled.is_spoiled, true)) throw CallFailed{error};
    call.fail(error, problem, Kind::Api, {{spoiled.begun_at, say::kCaptureBeginsHere}});
}

void forbid_capture_of(const Call& call, const Stream& stream) {
    check_default_stream(call, stream);
    if (stream.capture != nullptr)
        spoil(call, *stream.capture, cudaErrorStreamCaptureUnsupported, say::kWaitInCapture);
}

void forbid_any_capture(const Call& call) {
    for (Capture* open : open_captures())
        spoil(call, *open, cudaErrorStreamCaptureUnsupported, say::kWaitInCapture);
}

void forbid_strict_capture(const Call& call, const Message& problem) {
    for (Capture* open : open_captures()) {
        if (open->is_strict) spoil(call, *open, cudaErrorStreamCaptureUnsupported, problem);
    }
}

}  // namespace cudasim
