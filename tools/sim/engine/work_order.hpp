// The order of queued work: what streams (queues), events and the host's waits guarantee.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "findings/report.hpp"

namespace sim {

using Queue = std::uint64_t;  ///< Any number that names a stream or a command queue.
using Work = std::uint64_t;   ///< A piece of queued work, numbered from 1. 0 is none, always done.

enum class WorkKind { Kernel, CopyToDevice, CopyToHost, OtherMemory, Marker };

class WorkOrder {
public:
    WorkOrder();
    ~WorkOrder();

    /// Adds work that comes after the queue's earlier work, after `waits`, and after all that the
    /// host has waited for.
    Work enqueue(Queue queue, WorkKind kind, const std::vector<Work>& waits = {});

    /// The queue's newest work, or 0.
    Work last(Queue queue) const;

    Queue queue_of(Work work) const;

    void host_waits_for(Work work);
    void host_waits_for_all();

    /// Whether `first` is sure to have ended when `second` starts.
    bool ordered(Work first, Work second) const;
    /// Whether the host can be sure that `work` has ended.
    bool host_knows_done(Work work) const;

    /// The counts that describe queued work: copies, streams, waits and chances to overlap.
    findings::Counts counts() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sim
