// What every function of the runtime API does: take the lock, and fail in CUDA's way.
#pragma once

#include "sim/cuda/runtime/front_end.hpp"
#include "sim/cuda/runtime/timeline.hpp"

namespace cudasim {

inline constinit thread_local cudaError_t last_error = cudaSuccess;

/// While a graph is replayed, where the running step was captured.
inline constinit thread_local const Backtrace* replayed_place = nullptr;

/// Thrown by a call's checks. It never leaves the runtime.
struct CallFailed {
    cudaError_t error;
};

class Call {
public:
    explicit Call(const char* function);

    /// Where the program made the call.
    Backtrace place() const;

    /// The call is a mistake. The problem gets the field "call".
    [[noreturn]] void fail(cudaError_t error, const Message& problem, Kind kind = Kind::Api,
                           std::vector<Draft::Note> notes = {}) const;
    /// As fail, for a null pointer, which an allocation that was refused may explain.
    [[noreturn]] void fail_on_null(const Message& problem) const;
    /// As fail, for a mistake that CUDA lets through.
    void complain(const Message& problem, Kind kind = Kind::Api) const;
    /// The call fails in a way that a right program may provoke and handle: see refusals.hpp.
    [[noreturn]] void refuse(cudaError_t error, const Message& problem,
                             Kind kind = Kind::Api) const;

    /// Fails if a pointer that should receive a result is null.
    void need(const void* pointer) const;
    void check_flags(bool are_valid) const;
    Stream& stream(cudaStream_t handle) const;
    /// Fails if a wait has brought a kernel's fault to light.
    static void check_fault();

    const char* name;
    bool is_unchecked;  ///< Whether the program throws the result away.
    /// If the call is a launch, findings name that, and stand at its line.
    const Launch* launch = nullptr;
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

}  // namespace cudasim
