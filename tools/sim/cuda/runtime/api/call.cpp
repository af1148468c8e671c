#include "sim/cuda/runtime/api/call.hpp"

#include "cudasim/kernel.h"
#include "findings/sentences/cuda_rules.hpp"
#include "sim/checks/names.hpp"
#include "sim/checks/queued_work.hpp"
#include "sim/checks/refusals.hpp"
#include "sim/cuda/runtime/heaps.hpp"
#include "sim/cuda/runtime/host_access.hpp"

namespace cudasim {
namespace {

constinit thread_local bool next_is_unchecked = false;

Draft call_draft(const Call& call, cudaError_t error, Message problem, Kind kind) {
    const Launch* launch = call.launch;
    problem.fields.emplace_back("call",
                                launch != nullptr ? launch_name(*launch) : literal(call.name));
    Draft draft{kind, call.place(), std::move(problem)};
    if (error != cudaSuccess) draft.context = say::kFailsWith({{"error", cudaGetErrorName(error)}});
    return draft;
}

cudaError_t look_at_last_error() {
    const Exclusive exclusive;
    if (!std::exchange(next_is_unchecked, false) && last_error != cudaSuccess) mark_refusals_seen();
    return last_error;
}

}  // namespace

Call::Call(const char* function)
    : name(function), is_unchecked(std::exchange(next_is_unchecked, false)) {}

Backtrace Call::place() const {
    if (launch != nullptr) return launch->queued_at;
    return replayed_place != nullptr ? *replayed_place : backtrace_here();
}

void Call::fail(cudaError_t error, const Message& problem, Kind kind,
                std::vector<Draft::Note> notes) const {
    Draft draft = call_draft(*this, error, problem, kind);
    draft.notes = std::move(notes);
    publish(draft);
    results_are_spoiled = true;
    throw CallFailed{error};
}

void Call::fail_on_null(const Message& problem) const {
    if (blame_refused_call()) throw CallFailed{cudaErrorInvalidValue};
    fail(cudaErrorInvalidValue, problem);
}

void Call::complain(const Message& problem, Kind kind) const {
    publish(call_draft(*this, cudaSuccess, problem, kind));
}

void Call::refuse(cudaError_t error, const Message& problem, Kind kind) const {
    hold_refusal(call_draft(*this, error, problem, kind), !is_unchecked);
    throw CallFailed{error};
}

void Call::need(const void* pointer) const {
    if (pointer == nullptr) fail_on_null(say::kNullResult);
}

void Call::check_flags(bool are_valid) const {
    if (!are_valid) fail(cudaErrorInvalidValue, say::kUnknownFlags);
}

Stream& Call::stream(cudaStream_t handle) const {
    Stream* found = find_stream(handle);
    if (found == nullptr) {
        fail(cudaErrorInvalidResourceHandle, say::kStreamNeverCreated);
    }
    if (found->destroyed) {
        fail(cudaErrorInvalidResourceHandle, say::kDestroyedStream, Kind::UseAfterFree,
             {{found->destroyed_at, say::kDestroyedHere}});
    }
    return *found;
}

void Call::check_fault() {
    if (sticky_error() != cudaSuccess) throw CallFailed{sticky_error()};
}

cudaError_t run_call(const char* name, void (*invoke)(const void*, Call&), const void* body) {
    const bool from_kernel = mode == Mode::Device;
    const Exclusive exclusive;
    if (from_kernel) give_up(say::kCallInKernel({{"call", name}}));
    report_guess();
    Call call(name);
    cudaError_t result = cudaSuccess;
    try {
        if (host_function != 0) call.fail(cudaErrorNotPermitted, say::kCallInHostFunction);
        Call::check_fault();
        invoke(body, call);
    } catch (const CallFailed& failed) {
        result = failed.error;
    }
    // Closing costs more the larger the memory is. In a long run of queued work, it can wait.
    constexpr std::size_t kLongRun = 256;
    if (work_since_last_wait() < kLongRun) close_regions();
    copied_variables[0] = copied_variables[1] = {};
    if (result != cudaSuccess && result != cudaErrorNotReady) last_error = result;
    return result;
}

void note_unchecked() { next_is_unchecked = true; }

}  // namespace cudasim

cudaError_t cudaPeekAtLastError() { return cudasim::look_at_last_error(); }

cudaError_t cudaGetLastError() {
    const cudaError_t error = cudasim::look_at_last_error();
    const cudasim::Exclusive exclusive;
    cudasim::last_error = cudasim::sticky_error();
    return error;
}

const char* cudaGetErrorName(cudaError_t error) {
#define CUDASIM_ERROR(name, code, text) \
    if (error == (code)) return #name;
    CUDASIM_ERRORS(CUDASIM_ERROR)
    CUDASIM_RARE_ERRORS(CUDASIM_ERROR)
#undef CUDASIM_ERROR
    return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
#define CUDASIM_ERROR(name, code, text) \
    if (error == (code)) return text;
    CUDASIM_ERRORS(CUDASIM_ERROR)
    CUDASIM_RARE_ERRORS(CUDASIM_ERROR)
#undef CUDASIM_ERROR
    return "unrecognized error code";
}
