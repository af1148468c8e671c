// Queues, and the commands in them. Each command runs as soon as it is queued, unless a user event
// holds it. What the program may rely on is kept apart, in the engine's order of work: a program
// that relies on more is reported, although it got the right data here.
#pragma once

#include "sim/opencl/api/call.hpp"
#include "sim/opencl/host/transfers.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): OpenCL's headers choose these names.
struct _cl_command_queue : clsim::Object {
    static constexpr auto kType = clsim::ObjectType::Queue;
    cl_command_queue_properties properties = 0;
    sim::Work barrier = 0;                 ///< In an out-of-order queue, the last one.
    std::vector<sim::Work> since_barrier;  ///< What it takes to wait for the whole queue.
};

struct _cl_event : clsim::Object {
    static constexpr auto kType = clsim::ObjectType::Event;
    sim::Work work = 0;
    cl_command_queue queue = nullptr;  ///< Null for a user event.
    cl_command_type command = CL_COMMAND_USER;
    findings::Message what;
    sim::Backtrace queued_at;
};
// NOLINTEND(bugprone-reserved-identifier)

namespace clsim {

/// The arguments that every clEnqueue function has.
struct Queueing {
    cl_command_queue queue;
    cl_uint wait_count;
    const cl_event* wait_list;
    cl_event* event;
};

struct Command {
    cl_command_type type;
    WorkKind kind = WorkKind::OtherMemory;
    /// What it is, where it was queued, and how it uses host memory. submit() sets its work.
    Transfer transfer = {};
    std::vector<cl_mem> holds = {};  ///< These live until it has run, even if they are released.
    std::function<void(const Transfer&)> run = {};
};

void submit(Call& call, const Queueing& queueing, Command command);

/// The work of each event, once that has been checked.
std::vector<Work> work_of(Call& call, std::span<const cl_event> events, const Object* same_context,
                          cl_int status_if_invalid);

Work add_user_event();
/// Runs the commands that only this event held or, if `status` is an error, drops all that it held.
void set_user_event(Work work, cl_int status);

/// CL_COMPLETE, an error, or CL_QUEUED for work that is held.
cl_int status_of(Work work);
/// Calls `action` once the work is no longer held, which may be now.
void when_run(Work work, std::function<void()> action);

void host_waits_for(const Call& call, const std::vector<Work>& works);

}  // namespace clsim
