#include "sim/cuda/runtime/timeline.hpp"

#include <set>
#include <utility>

namespace cudasim {
namespace {

struct Streams {
    Stream legacy;
    Stream per_thread;
    std::set<Stream*> created;
    /// The blocking streams that have had work since the default stream last had some.
    std::set<const Stream*> ahead;
};

constinit Work faulted_work = 0;
constinit Fault device_fault = Fault::None;
constinit bool is_reset_after_fault = false;

}  // namespace

Stream& create_stream(unsigned flags, int priority) {
    return **the<Streams>().created.insert(new Stream{flags, priority}).first;
}

Stream* find_stream(cudaStream_t handle) {
    Streams& streams = the<Streams>();
    if (handle == nullptr || handle == cudaStreamLegacy) return &streams.legacy;
    if (handle == cudaStreamPerThread) return &streams.per_thread;
    return streams.created.contains(handle) ? handle : nullptr;
}

cudaStream_t handle_of(Stream& stream) {
    if (&stream == &the<Streams>().legacy) return cudaStreamLegacy;
    return &stream == &the<Streams>().per_thread ? cudaStreamPerThread : &stream;
}

void destroy_streams(const Backtrace& destroyed_at) {
    for (Stream* stream : the<Streams>().created) {
        if (!std::exchange(stream->destroyed, true)) stream->destroyed_at = destroyed_at;
    }
}

std::vector<Work> implied_waits(const Stream& stream) {
    const Streams& streams = the<Streams>();
    std::vector<Work> waits;
    if (&stream == &streams.legacy) {
        for (const Stream* other : streams.ahead)
            waits.push_back(work_order().last(other->queue()));
    } else if (stream.flags != cudaStreamNonBlocking) {
        waits.push_back(work_order().last(streams.legacy.queue()));
    }
    return waits;
}

Work enqueue(Stream& stream, WorkKind kind, Work event) {
    std::vector<Work> waits = implied_waits(stream);
    waits.push_back(event);
    Streams& streams = the<Streams>();
    if (&stream == &streams.legacy) {
        streams.ahead.clear();
    } else if (stream.flags != cudaStreamNonBlocking) {
        streams.ahead.insert(&stream);
    }
    return sim::enqueue(stream.queue(), kind, waits);
}

void set_fault(Work work, Fault fault) {
    faulted_work = work;
    device_fault = fault;
}

bool has_faulted() { return device_fault != Fault::None; }

void note_reset() { is_reset_after_fault = has_faulted(); }

cudaError_t sticky_error() {
    if (is_reset_after_fault) return cudaErrorDevicesUnavailable;
    return work_order().host_knows_done(faulted_work) ? fault_error() : cudaSuccess;
}

cudaError_t fault_error() {
    switch (device_fault) {
        case Fault::None: break;
        case Fault::BadAddress: return cudaErrorIllegalAddress;
        case Fault::AddressSpace: return cudaErrorInvalidAddressSpace;
        case Fault::Alignment: return cudaErrorMisalignedAddress;
        case Fault::Assertion: return cudaErrorAssert;
        case Fault::Trap: return cudaErrorLaunchFailure;
        case Fault::Timeout: return cudaErrorLaunchTimeout;
    }
    return cudaSuccess;
}

}  // namespace cudasim
