#include "sim/cuda/runtime/timeline.hpp"

#include <set>

namespace cudasim {
namespace {

struct Streams {
    Stream legacy;
    Stream per_thread;
    std::set<const Stream*> created;
    std::vector<Stream*> active = {&legacy, &per_thread};  ///< Not destroyed, or not yet done.
};

constinit Work faulted_work = 0;
constinit Fault device_fault = Fault::None;

}  // namespace

Stream& create_stream(unsigned flags, int priority) {
    Streams& streams = the<Streams>();
    std::erase_if(streams.active, [](const Stream* stream) {
        return stream->destroyed &&
               work_order().host_knows_done(work_order().last(stream->queue()));
    });
    Stream* stream = streams.active.emplace_back(new Stream{flags, priority});
    streams.created.insert(stream);
    return *stream;
}

Stream* find_stream(cudaStream_t handle) {
    Streams& streams = the<Streams>();
    if (handle == nullptr || handle == cudaStreamLegacy) return &streams.legacy;
    if (handle == cudaStreamPerThread) return &streams.per_thread;
    return streams.created.contains(handle) ? handle : nullptr;
}

Work enqueue(Stream& stream, WorkKind kind, Work event) {
    const Streams& streams = the<Streams>();
    std::vector<Work> waits = {event};
    if (&stream == &streams.legacy) {
        for (const Stream* other : streams.active) {
            if (other->flags != cudaStreamNonBlocking)
                waits.push_back(work_order().last(other->queue()));
        }
    } else if (stream.flags != cudaStreamNonBlocking) {
        waits.push_back(work_order().last(streams.legacy.queue()));
    }
    return sim::enqueue(stream.queue(), kind, waits);
}

void set_fault(Work work, Fault fault) {
    faulted_work = work;
    device_fault = fault;
}

bool has_faulted() { return device_fault != Fault::None; }

cudaError_t sticky_error() {
    switch (work_order().host_knows_done(faulted_work) ? device_fault : Fault::None) {
        case Fault::None: break;
        case Fault::BadAddress: return cudaErrorIllegalAddress;
        case Fault::Alignment: return cudaErrorMisalignedAddress;
        case Fault::Assertion: return cudaErrorAssert;
        case Fault::Trap: return cudaErrorLaunchFailure;
        case Fault::Timeout: return cudaErrorLaunchTimeout;
    }
    return cudaSuccess;
}

}  // namespace cudasim
