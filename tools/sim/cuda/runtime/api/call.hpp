// What every function of the runtime API does: take the lock, and fail in CUDA's way.
#pragma once

#include "sim/cuda/runtime/core/timeline.hpp"
#include "sim/cuda/runtime/report/reporting.hpp"

namespace cudasim {

/// Thrown by a call's checks. It never leaves the runtime.
struct CallFailed {
    cudaError_t error;
};

class Call {
public:
    explicit Call(const char* function);

    /// The call is a mistake. The finding's sentence is the call's name and then `problem`.
    [[noreturn]] void fail(cudaError_t error, const std::string& problem, const std::string& advice,
                           Kind kind = Kind::Api, std::vector<Draft::Note> notes = {}) const;
    /// As fail, for a mistake that CUDA lets through.
    void complain(const std::string& problem, const std::string& advice, Kind kind = Kind::Api,
                  std::vector<Draft::Note> notes = {}) const;
    /// The call fails in a way that a right program may provoke and handle. It is a finding only if
    /// the program never looks at the error, or comes to grief after it.
    [[noreturn]] void refuse(cudaError_t error, const std::string& problem,
                             const std::string& advice, Kind kind = Kind::Api) const;

    /// Fails if a pointer that should receive a result is null.
    void need(const void* pointer) const;
    Stream& stream(cudaStream_t handle) const;
    /// Fails if a wait has brought a kernel's fault to light.
    static void check_fault();

    const char* name;
    bool is_unchecked;  ///< Whether the program throws the result away.
    Trace site;         ///< Where findings go, if not to the innermost line of the program.
};

cudaError_t run_call(const char* name, void (*invoke)(const void* body, Call& call),
                     const void* body);

/// Runs the body of an API function, and turns a failed check into its error code.
template <class Body>
cudaError_t api_call(const char* name, const Body& body) {
    return run_call(
        name, [](const void* erased, Call& call) { (*static_cast<const Body*>(erased))(call); },
        &body);
}

/// Something has gone wrong that a refused call would explain. If there is one, it is published
/// instead, and this returns true.
bool blame_refused_call();
/// Work has been queued with success, so the program has got over the errors that it looked at.
void forgive_handled_calls();
void settle_refused_calls(bool program_succeeded);

}  // namespace cudasim
