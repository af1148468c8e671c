#include "sim/cuda/runtime/core/timeline.hpp"

#include <algorithm>
#include <set>

#include "sim/cuda/runtime/report/device_output.hpp"
#include "sim/cuda/runtime/report/reporting.hpp"

namespace cudasim {
namespace {

struct Timeline {
    findings::WorkOrder order;
    Stream legacy;
    Stream per_thread;
    std::set<const Stream*> created;
    std::vector<Stream*> active = {&legacy, &per_thread};  ///< Not destroyed, or not yet done.
    std::vector<double> ends = {0};                        ///< By work.
    double host_time = 0;
    double engine_free[3] = {};  ///< Kernels and each direction of copy have an engine each.
    Work faulted = 0;
    cudaError_t fault = cudaSuccess;
    Work excused = 0;
};

}  // namespace

findings::WorkOrder& work_order() { return the<Timeline>().order; }

Stream& create_stream(unsigned flags, int priority) {
    Timeline& timeline = the<Timeline>();
    std::erase_if(timeline.active, [&](const Stream* stream) {
        return stream->destroyed &&
               timeline.order.host_knows_done(timeline.order.last(stream->queue()));
    });
    Stream* stream = timeline.active.emplace_back(new Stream{flags, priority});
    timeline.created.insert(stream);
    return *stream;
}

Stream* find_stream(cudaStream_t handle) {
    Timeline& timeline = the<Timeline>();
    if (handle == nullptr || handle == cudaStreamLegacy) return &timeline.legacy;
    if (handle == cudaStreamPerThread) return &timeline.per_thread;
    return timeline.created.contains(handle) ? handle : nullptr;
}

Work enqueue(Stream& stream, WorkKind kind, Work event) {
    constexpr double call_microseconds = 2;
    Timeline& timeline = the<Timeline>();
    std::vector<Work> waits = {event, timeline.order.last(stream.queue())};
    if (&stream == &timeline.legacy) {
        for (const Stream* other : timeline.active) {
            if (other->flags != cudaStreamNonBlocking)
                waits.push_back(timeline.order.last(other->queue()));
        }
    } else if (stream.flags != cudaStreamNonBlocking) {
        waits.push_back(timeline.order.last(timeline.legacy.queue()));
    }
    double start = timeline.host_time += call_microseconds;
    for (const Work wait : waits) start = std::max(start, timeline.ends[wait]);
    timeline.ends.push_back(start);
    return timeline.order.enqueue(stream.queue(), kind, waits);
}

void set_duration(Work work, WorkKind kind, double microseconds) {
    Timeline& timeline = the<Timeline>();
    double& engine = timeline.engine_free[kind == WorkKind::CopyToDevice ? 1
                                          : kind == WorkKind::CopyToHost ? 2
                                                                         : 0];
    timeline.ends[work] = engine = std::max(timeline.ends[work], engine) + microseconds;
}

double end_time(Work work) { return the<Timeline>().ends[work]; }

std::vector<BlockRange> unordered_launches(Work work) {
    const std::vector<LaunchRecord>& history = launch_history();
    std::vector<BlockRange> ranges;
    for (const Stream* stream : the<Timeline>().active) {
        for (auto index = stream->launches.rbegin(); index != stream->launches.rend(); ++index) {
            if (work_order().ordered(history[*index].work, work)) break;
            const bool is_last = *index + 1 == history.size();
            ranges.push_back({history[*index].first_block,
                              is_last ? next_block_serial : history[*index + 1].first_block});
        }
    }
    std::sort(ranges.begin(), ranges.end(),
              [](const BlockRange& a, const BlockRange& b) { return a.first < b.first; });
    return ranges;
}

void wait_for(Work work) {
    Timeline& timeline = the<Timeline>();
    timeline.order.host_waits_for(work);
    timeline.host_time = std::max(timeline.host_time, timeline.ends[work]);
    flush_device_output();
}

void wait_for_device() {
    Timeline& timeline = the<Timeline>();
    timeline.order.host_waits_for_all();
    for (const Stream* stream : timeline.active) wait_for(timeline.order.last(stream->queue()));
}

void set_fault(Work work, cudaError_t fault) {
    the<Timeline>().faulted = work;
    the<Timeline>().fault = fault;
}

bool has_faulted() { return the<Timeline>().fault != cudaSuccess; }

cudaError_t sticky_error() {
    const Timeline& timeline = the<Timeline>();
    return timeline.order.host_knows_done(timeline.faulted) ? timeline.fault : cudaSuccess;
}

void excuse_queued_work() { the<Timeline>().excused = the<Timeline>().ends.size() - 1; }
bool is_excused(Work work) { return work <= the<Timeline>().excused; }

}  // namespace cudasim
