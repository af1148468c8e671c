#include "sim/cuda/runtime/api/call.hpp"

#include "sim/cuda/runtime/core/heaps.hpp"

namespace cudasim {
namespace {

constinit thread_local cudaError_t last_error = cudaSuccess;
constinit thread_local bool next_is_unchecked = false;

struct Refusal {
    Draft draft;
    bool was_seen;
};

std::vector<Refusal>& refusals() { return the<std::vector<Refusal>>(); }

Draft call_draft(const Call& call, cudaError_t error, const std::string& problem,
                 const std::string& advice, Kind kind) {
    Draft draft{kind, call.site.empty() ? trace_here() : call.site,
                std::string(call.name) + " " + problem, advice};
    if (error != cudaSuccess) draft.context = text("it fails with %s", cudaGetErrorName(error));
    return draft;
}

cudaError_t look_at_last_error() {
    const Exclusive exclusive;
    if (!std::exchange(next_is_unchecked, false) && last_error != cudaSuccess) {
        for (Refusal& refusal : refusals()) refusal.was_seen = true;
    }
    return last_error;
}

}  // namespace

Call::Call(const char* function)
    : name(function), is_unchecked(std::exchange(next_is_unchecked, false)) {}

void Call::fail(cudaError_t error, const std::string& problem, const std::string& advice, Kind kind,
                std::vector<Draft::Note> notes) const {
    Draft draft = call_draft(*this, error, problem, advice, kind);
    draft.notes = std::move(notes);
    const bool about_null = problem.find("null") != std::string::npos;
    if (!about_null || !blame_refused_call()) publish(draft);
    results_are_spoiled = true;
    throw CallFailed{error};
}

void Call::complain(const std::string& problem, const std::string& advice, Kind kind,
                    std::vector<Draft::Note> notes) const {
    Draft draft = call_draft(*this, cudaSuccess, problem, advice, kind);
    draft.notes = std::move(notes);
    publish(draft);
}

void Call::refuse(cudaError_t error, const std::string& problem, const std::string& advice,
                  Kind kind) const {
    constexpr std::size_t most_kept = 64;
    if (refusals().size() < most_kept) {
        refusals().push_back({call_draft(*this, error, problem, advice, kind), !is_unchecked});
    }
    throw CallFailed{error};
}

void Call::need(const void* pointer) const {
    if (pointer != nullptr) return;
    fail(cudaErrorInvalidValue, "is given a null pointer",
         "Pass the address of the variable that should get the result, with &.");
}

Stream& Call::stream(cudaStream_t handle) const {
    Stream* found = find_stream(handle);
    if (found == nullptr) {
        fail(cudaErrorInvalidResourceHandle, "is given a stream that was never created",
             "Call cudaStreamCreate first. In a launch, the stream is the fourth argument.");
    }
    if (found->destroyed) {
        fail(cudaErrorInvalidResourceHandle, "is given a stream that has been destroyed",
             "Destroy a stream only after its last use.", Kind::UseAfterFree,
             {{found->destroyed_at, "destroyed here"}});
    }
    return *found;
}

void Call::check_fault() {
    if (sticky_error() != cudaSuccess) throw CallFailed{sticky_error()};
}

cudaError_t run_call(const char* name, void (*invoke)(const void*, Call&), const void* body) {
    const bool from_kernel = mode == Mode::Device;
    const Exclusive exclusive;
    if (from_kernel)
        give_up(text("%s is called in a kernel, which the simulator does not model", name));
    Call call(name);
    cudaError_t result = cudaSuccess;
    try {
        Call::check_fault();
        invoke(body, call);
    } catch (const CallFailed& failed) {
        result = failed.error;
    }
    close_regions();
    copied_variables[0] = copied_variables[1] = {};
    if (result != cudaSuccess && result != cudaErrorNotReady) last_error = result;
    return result;
}

bool blame_refused_call() {
    static bool has_blamed = false;
    if (!refusals().empty()) {
        publish(refusals().back().draft);
        refusals().pop_back();
        results_are_spoiled = has_blamed = true;
    }
    return has_blamed;
}

void forgive_handled_calls() {
    std::erase_if(refusals(), [](const Refusal& refusal) { return refusal.was_seen; });
}

void settle_refused_calls(bool program_succeeded) {
    for (const Refusal& refusal : refusals()) {
        if (refusal.was_seen && (program_succeeded || &refusal != &refusals().back())) continue;
        publish(refusal.draft);
        results_are_spoiled = true;
    }
    refusals().clear();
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
#undef CUDASIM_ERROR
    return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
#define CUDASIM_ERROR(name, code, text) \
    if (error == (code)) return text;
    CUDASIM_ERRORS(CUDASIM_ERROR)
#undef CUDASIM_ERROR
    return "unrecognized error code";
}
