// Streams, the default stream's rules, and faults that the host has yet to learn of.
#pragma once

#include "sim/cuda/runtime/front_end.hpp"
#include "sim/engine/queues.hpp"

namespace cudasim {
struct Capture;
}

struct CUstream_st {
    unsigned flags = 0;
    int priority = 0;
    bool destroyed = false;
    sim::Backtrace destroyed_at = {};
    cudasim::Capture* capture = nullptr;

    sim::Queue queue() const { return reinterpret_cast<sim::Queue>(this); }
};

namespace cudasim {

using Stream = CUstream_st;

Stream& create_stream(unsigned flags, int priority);
/// Null if the handle was never a stream's. A destroyed stream is still found.
Stream* find_stream(cudaStream_t handle);

cudaStream_t handle_of(Stream& stream);

/// As cudaDeviceReset does.
void destroy_streams(const Backtrace& destroyed_at);

/// The newest work of the other streams that the default stream's rules put before this one's next.
std::vector<Work> implied_waits(const Stream& stream);
/// Queues work after the stream's own, after `event`, and by the default stream's rules.
Work enqueue(Stream& stream, WorkKind kind, Work event = 0);

/// A kernel has faulted. The host learns of it when it waits, and no later work runs.
void set_fault(Work work, Fault fault);
bool has_faulted();
/// A reset does not undo a fault: the process cannot use the device again.
void note_reset();
/// The fault's code, or cudaSuccess.
cudaError_t fault_error();
/// The fault, once the host knows of it.
cudaError_t sticky_error();

}  // namespace cudasim
