#include "sim/engine/queues.hpp"

#include <algorithm>

#include "sim/engine/events.hpp"

namespace sim {
namespace {

struct Timeline {
    struct Span {
        double start, end;
    };
    WorkOrder order;
    std::vector<Span> spans = {{0, 0}};  ///< By work.
    std::size_t since_wait = 0;
    double host_time = 0;
    double last_end = 0;
    double engine_free[3] = {};  ///< Kernels and each direction of copy have an engine each.
};

void set_duration(Work work, WorkKind kind, double microseconds) {
    Timeline& timeline = the<Timeline>();
    double& engine = timeline.engine_free[kind == WorkKind::CopyToDevice ? 1
                                          : kind == WorkKind::CopyToHost ? 2
                                                                         : 0];
    const double start = std::max(timeline.spans[work].start, engine);
    engine = start + microseconds;
    timeline.spans[work] = {start, engine};
    timeline.last_end = std::max(timeline.last_end, engine);
}

}  // namespace

const WorkOrder& work_order() { return the<Timeline>().order; }

Work enqueue(Queue queue, WorkKind kind, std::vector<Work> waits) {
    constexpr double kCallMicroseconds = 2;
    Timeline& timeline = the<Timeline>();
    waits.push_back(timeline.order.last(queue));
    double start = timeline.host_time += kCallMicroseconds;
    for (const Work wait : waits) start = std::max(start, end_time(wait));
    timeline.spans.push_back({start, start});
    ++timeline.since_wait;
    return timeline.order.enqueue(queue, kind, waits);
}

bool is_before(Work earlier, Work work) {
    return earlier == work || work_order().host_knows_done(earlier) ||
           work_order().ordered(earlier, work);
}

void time_copy(Work work, WorkKind kind, std::size_t bytes, bool is_pageable) {
    constexpr double kLatency = 2;
    const double bytes_in_a_microsecond = kind == WorkKind::OtherMemory ? 128'000
                                          : is_pageable                 ? 6'000
                                                                        : 12'000;
    set_duration(work, kind, kLatency + static_cast<double>(bytes) / bytes_in_a_microsecond);
}

void time_launch(const Launch& launch) {
    constexpr double kLatency = 3;
    constexpr double kStepsInAMicrosecond = 400'000;
    set_duration(launch.work, WorkKind::Kernel,
                 kLatency + static_cast<double>(launch.steps) / kStepsInAMicrosecond);
}

double start_time(Work work) { return the<Timeline>().spans[work].start; }
double end_time(Work work) { return the<Timeline>().spans[work].end; }

std::size_t work_since_last_wait() { return the<Timeline>().since_wait; }

void wait_for(Work work) {
    Timeline& timeline = the<Timeline>();
    timeline.order.host_waits_for(work);
    timeline.since_wait = 0;
    timeline.host_time = std::max(timeline.host_time, end_time(work));
    events::host_waited();
}

void wait_for_all() {
    Timeline& timeline = the<Timeline>();
    timeline.order.host_waits_for_all();
    timeline.since_wait = 0;
    timeline.host_time = std::max(timeline.host_time, timeline.last_end);
    events::host_waited();
}

}  // namespace sim
