// While a stream is captured, its work does not run, and is kept for a graph. This is the part that
// the runtime's own calls need. The graph library starts and ends a capture, and replays it.
#pragma once

#include <functional>

#include "sim/cuda/runtime/api/call.hpp"

namespace cudasim {

/// Queues captured work again, in this stream.
using Replay = std::function<cudaError_t(cudaStream_t)>;

struct Capture {
    struct Step {
        Stream* stream;
        Replay replay;     ///< Empty if the step only records an event, or waits for one.
        Work awaited = 0;  ///< An earlier step, counted from 1.
        Backtrace captured_at = {};
    };

    Stream* origin;
    Backtrace begun_at;
    bool is_strict;
    bool is_spoiled = false;
    bool has_ended = false;
    std::vector<Step> steps = {};
    std::vector<Stream*> streams = {origin};
};

/// Those that have begun, and not yet ended.
std::vector<Capture*>& open_captures();

/// If the stream is being captured, keeps the work and returns true.
bool capture(const Call& call, Stream& stream, const Replay& replay);
/// Likewise, for work that is the body of a call.
bool capture_call(const Call& call, Stream& stream,
                  const std::function<void(Call&, cudaStream_t)>& body);

/// The stream waits for a step of the capture, and becomes part of it.
void join_capture(const Call& call, Stream& stream, Capture& joined, Work step);

/// The call is not allowed during this capture, which can now only fail.
[[noreturn]] void spoil(const Call& call, Capture& spoiled, cudaError_t error,
                        const Message& problem);
/// For a call that would run the stream's work, or wait for it, at once.
void forbid_capture_of(const Call& call, const Stream& stream);
/// For a call that waits for the whole device.
void forbid_any_capture(const Call& call);
/// For a call that only the relaxed mode of capture allows: one that waits, allocates or frees.
void forbid_strict_capture(const Call& call, const Message& problem);

}  // namespace cudasim
