// Streams and events.
#include <algorithm>
#include <set>

#include "findings/sentences/cuda_rules.hpp"
#include "findings/sentences/graphs.hpp"
#include "sim/checks/host_clock.hpp"
#include "sim/checks/statistics.hpp"
#include "sim/cuda/runtime/api/capture.hpp"
#include "sim/cuda/runtime/api/reset.hpp"
#include "sim/cuda/runtime/host_access.hpp"
#include "sim/cuda/runtime/leaks.hpp"

struct CUevent_st {
    unsigned flags = 0;
    sim::Work work = 0;     ///< 0 until it is recorded.
    sim::Work awaited = 0;  ///< Its stream's last work before it, if the host had waited for that.
    cudasim::Capture* capture = nullptr;  ///< If it was recorded there, `work` is a step of that.
    bool destroyed = false;
    sim::Backtrace destroyed_at = {};
};

namespace cudasim {
namespace {

constexpr int kGreatestPriority = -5;

struct Events {
    std::set<CUevent_st*> created;
    std::set<Work> asked_about;
};

CUevent_st& find_event(const Call& call, cudaEvent_t event) {
    if (!the<Events>().created.contains(event)) {
        call.fail(cudaErrorInvalidResourceHandle, say::kEventNeverCreated);
    }
    if (event->destroyed) {
        call.fail(cudaErrorInvalidResourceHandle, say::kDestroyedEvent, Kind::UseAfterFree,
                  {{event->destroyed_at, say::kDestroyedHere}});
    }
    return *event;
}

/// The work that a recorded event stands for, outside a capture.
Work work_of(const Call& call, cudaEvent_t event) {
    Capture* capture = find_event(call, event).capture;
    if (capture == nullptr) return event->work;
    if (capture->has_ended) call.fail(cudaErrorInvalidValue, say::kCapturedEvent);
    spoil(call, *capture, cudaErrorCapturedEvent, say::kCapturedEvent);
}

/// Work is unfinished the first time that the host asks, and finished the next. So a program that
/// does not look at the answer is caught, and a loop that polls ends.
bool is_ready(Work work) {
    excuse_clock_readings();
    if (work_order().host_knows_done(work)) return true;
    if (the<Events>().asked_about.insert(work).second) return false;
    the<Events>().asked_about.erase(work);
    wait_for(work);
    Call::check_fault();
    return true;
}

/// Waiting for the default stream waits for all the streams that it is ordered with.
Work end_of(Stream& stream) {
    const Work last = work_order().last(stream.queue());
    return &stream == find_stream(nullptr) ? enqueue(stream, WorkKind::Marker) : last;
}

void count_event_time(const CUevent_st& start, const CUevent_st& end) {
    Work first_step = start.work;
    while (first_step < end.work && end_time(first_step) == start_time(first_step)) ++first_step;
    add_count("event_times");
    if (first_step >= end.work) add_count("empty_event_times");
    if (end.awaited > start.work) add_count("waiting_event_times");
}

cudaError_t new_stream(const char* name, cudaStream_t* stream, unsigned flags, int priority) {
    return api_call(name, [&](Call& call) {
        call.need(stream);
        call.check_flags(flags <= cudaStreamNonBlocking);
        *stream = &create_stream(flags, std::clamp(priority, kGreatestPriority, 0));
        note_created(Handle::OfStream, reinterpret_cast<Address>(*stream));
    });
}

/// The function gets the error of a kernel that has faulted before it.
template <class Function>
cudaError_t run_in_stream(const char* name, cudaStream_t stream, bool is_null, unsigned flags,
                          const Function& function) {
    Work work = 0;
    const cudaError_t result = api_call(name, [&](Call& call) {
        if (is_null) call.fail(cudaErrorInvalidValue, say::kNullFunction);
        call.check_flags(flags == 0);
        const auto again = [=](cudaStream_t in) {
            return run_in_stream(name, in, false, 0, function);
        };
        if (!capture(call, call.stream(stream), again))
            work = enqueue(call.stream(stream), WorkKind::OtherMemory);
    });
    if (work == 0) return result;
    // On a GPU, it runs in another thread, which has its own last error.
    const cudaError_t callers_error = std::exchange(last_error, cudaSuccess);
    host_function = work;
    function(fault_error());
    host_function = 0;
    last_error = callers_error;
    return cudaSuccess;
}

}  // namespace

void destroy_events(const Backtrace& destroyed_at) {
    for (CUevent_st* event : the<Events>().created) {
        if (!std::exchange(event->destroyed, true)) event->destroyed_at = destroyed_at;
    }
}

}  // namespace cudasim

using namespace cudasim;

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return new_stream(__func__, stream, 0, 0); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return new_stream(__func__, stream, flags, 0);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
    return new_stream(__func__, stream, flags, priority);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
    return api_call(__func__, [&](Call& call) {
        call.need(flags);
        *flags = call.stream(stream).flags;
    });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
    return api_call(__func__, [&](Call& call) {
        call.need(priority);
        *priority = call.stream(stream).priority;
    });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    return api_call(__func__, [&](Call&) {
        if (least != nullptr) *least = 0;
        if (greatest != nullptr) *greatest = kGreatestPriority;
    });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return api_call(__func__, [&](Call& call) {
        if (&call.stream(stream) != stream) {
            call.fail(cudaErrorInvalidResourceHandle, say::kDefaultStream);
        }
        stream->destroyed = true;
        stream->destroyed_at = backtrace_here();
        note_destroyed(Handle::OfStream, reinterpret_cast<Address>(stream));
    });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return api_call(__func__, [&](Call& call) {
        forbid_capture_of(call, call.stream(stream));
        forbid_strict_capture(call, say::kWaitInCapture);
        wait_for(end_of(call.stream(stream)));
        Call::check_fault();
    });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return api_call(__func__, [&](Call& call) {
        const Stream& asked = call.stream(stream);
        forbid_capture_of(call, asked);
        bool is_idle = is_ready(work_order().last(asked.queue()));
        if (&asked == find_stream(nullptr)) {
            for (const Work work : implied_waits(asked)) is_idle &= is_ready(work);
        }
        if (!is_idle) throw CallFailed{cudaErrorNotReady};
    });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    return api_call(__func__, [&](Call& call) {
        call.check_flags(flags <= 1);
        Stream& waiter = call.stream(stream);
        Capture* recorded_in = find_event(call, event).capture;
        if (recorded_in != nullptr && !recorded_in->has_ended)
            return join_capture(call, waiter, *recorded_in, event->work);
        const Work work = work_of(call, event);
        if (waiter.capture == nullptr) {
            enqueue(waiter, WorkKind::Marker, work);
        } else if (work != 0) {
            spoil(call, *waiter.capture, cudaErrorStreamCaptureIsolation,
                  say::kCaptureWaitsForOutside);
        }
    });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
    return run_in_stream(__func__, stream, function == nullptr, 0, [=](cudaError_t status) {
        if (status == cudaSuccess) function(data);
    });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
    return run_in_stream(__func__, stream, callback == nullptr, flags,
                         [=](cudaError_t status) { callback(stream, status, data); });
}

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
    return api_call(__func__, [&](Call& call) {
        call.need(event);
        call.check_flags(flags < cudaEventInterprocess ||
                         (flags < 8 && (flags & cudaEventDisableTiming) != 0));
        *event = new CUevent_st{flags};
        the<Events>().created.insert(*event);
        note_created(Handle::OfEvent, reinterpret_cast<Address>(*event));
    });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return cudaEventCreate(event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return api_call(__func__, [&](Call& call) {
        find_event(call, event).destroyed = true;
        event->destroyed_at = backtrace_here();
        note_destroyed(Handle::OfEvent, reinterpret_cast<Address>(event));
    });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return api_call(__func__, [&](Call& call) {
        CUevent_st& found = find_event(call, event);
        const bool is_captured = capture(call, call.stream(stream), {});
        found.capture = call.stream(stream).capture;
        if (is_captured) {
            found.work = found.capture->steps.size();
            return;
        }
        const Work last = work_order().last(call.stream(stream).queue());
        found.awaited = work_order().host_knows_done(last) ? last : 0;
        found.work = enqueue(call.stream(stream), WorkKind::Marker);
    });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return api_call(__func__, [&](Call& call) {
        const Work work = work_of(call, event);
        forbid_strict_capture(call, say::kWaitInCapture);
        wait_for(work);
        Call::check_fault();
    });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return api_call(__func__, [&](Call& call) {
        if (!is_ready(work_of(call, event))) throw CallFailed{cudaErrorNotReady};
    });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    return api_call(__func__, [&](Call& call) {
        call.need(milliseconds);
        for (CUevent_st* event : {start, end}) {
            if (work_of(call, event) == 0) {
                call.fail(cudaErrorInvalidResourceHandle, say::kEventNeverRecorded);
            }
            if ((event->flags & cudaEventDisableTiming) != 0) {
                call.fail(cudaErrorInvalidResourceHandle, say::kEventKeepsNoTime);
            }
        }
        if (!is_ready(std::max(start->work, end->work))) {
            call.refuse(cudaErrorNotReady, say::kTimeTooSoon, Kind::Unsynchronized);
        }
        if (is_counting) count_event_time(*start, *end);
        *milliseconds = static_cast<float>((end_time(end->work) - end_time(start->work)) / 1000);
    });
}
