// Streams, and the order and simulated times of the work in them.
#pragma once

#include "sim/cuda/runtime/core/launch.hpp"

struct CUstream_st {
    unsigned flags = 0;
    int priority = 0;
    bool destroyed = false;
    cudasim::Trace destroyed_at = {};
    std::vector<std::size_t> launches = {};  ///< Those that may not be done, in launch_history().

    findings::Queue queue() const { return reinterpret_cast<findings::Queue>(this); }
};

namespace cudasim {

using Stream = CUstream_st;
using findings::WorkKind;

findings::WorkOrder& work_order();

Stream& create_stream(unsigned flags, int priority);
/// Null if the handle was never a stream's. A destroyed stream is still found.
Stream* find_stream(cudaStream_t handle);

/// Queues work after the stream's own, after `event`, and by the default stream's rules.
Work enqueue(Stream& stream, WorkKind kind, Work event = 0);
/// Times are in microseconds. They follow from sizes and steps, so every run gives the same.
void set_duration(Work work, WorkKind kind, double microseconds);
double end_time(Work work);

/// The blocks of earlier launches that nothing orders before `work`.
std::vector<BlockRange> unordered_launches(Work work);

/// The host waits, and gets the output and the faults of the kernels that it waited for.
void wait_for(Work work);
void wait_for_device();

/// A kernel has faulted. The host learns of it when it waits, and no later work runs.
void set_fault(Work work, cudaError_t fault);
bool has_faulted();
/// The fault, once the host knows of it.
cudaError_t sticky_error();

/// Once a missing wait has been named, the host's other uses of the same work's results are not.
void excuse_queued_work();
bool is_excused(Work work);

}  // namespace cudasim
