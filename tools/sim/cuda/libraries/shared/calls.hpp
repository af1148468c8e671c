// What the functions of NVIDIA's libraries have in common: status codes, and handles.
#pragma once

#include <map>
#include <optional>

#include "findings/sentences/libraries.hpp"
#include "sim/checks/refusals.hpp"
#include "sim/cuda/runtime/api/call.hpp"
#include "sim/cuda/runtime/leaks.hpp"

namespace cudasim::library {

/// A library's code for a failed call. It is thrown by the call's checks.
struct Status {
    int code = 0;
    const char* name = nullptr;
};
#define CUDASIM_STATUS_OF(code) (::cudasim::library::Status{(code), #code})

/// Publishes a mistake, and ends the call. The problem gets the field "call". With no status the
/// call succeeds, as a library that does not notice the mistake would.
[[noreturn]] inline void reject(const Call& call, Status status, Message problem,
                                Kind kind = Kind::Api, std::vector<Draft::Note> notes = {}) {
    problem.fields.emplace_back("call", call.name);
    Draft draft{kind, call.place(), std::move(problem), {}, std::move(notes)};
    if (status.code != 0) draft.context = say::kFailsWith({{"error", status.name}});
    const findings::MistakeKey key{kind, fingerprint(draft.backtrace)};
    if (!is_repeat(key)) publish(key, draft);
    results_are_spoiled = true;
    throw status;
}

/// Runs the body of a library's function. `if_runtime_fails` is its result after a kernel's fault,
/// and for a mistake that the runtime's own checks find.
template <class Code, class Body>
Code status_call(const char* name, Code if_runtime_fails, const Body& body) {
    Code result{};
    const cudaError_t error = api_call(name, [&](Call& call) {
        try {
            body(call);
        } catch (const Status& status) {
            result = static_cast<Code>(status.code);
        }
    });
    return error == cudaSuccess ? result : if_runtime_fails;
}

/// The objects that handles of one type point to. None is ever deleted, so no address comes twice.
/// `Object::kCreate` names the call that makes one, and `Object::kIfInvalid` is a Status.
template <class Object>
class Handles {
public:
    /// `destroy` names the call that the program owes.
    static Object* create(const Object& first, const char* destroy) {
        auto* handle = new Object(first);
        the<Handles>().destroyed_at_[handle] = std::nullopt;
        note_created(Handle::OfLibrary, reinterpret_cast<Address>(handle), destroy);
        return handle;
    }

    static Object& live(const Call& call, Object* handle) {
        const auto& all = the<Handles>().destroyed_at_;
        const auto found = all.find(handle);
        if (found == all.end())
            reject(call, Object::kIfInvalid,
                   say::kHandleNeverCreated({{"create", Object::kCreate}}));
        if (const std::optional<Backtrace>& destroyed_at = found->second) {
            reject(call, Object::kIfInvalid, say::kDestroyedHandle, Kind::UseAfterFree,
                   {{*destroyed_at, say::kDestroyedHere}});
        }
        return *handle;
    }

    static void destroy(const Call& call, Object* handle) {
        the<Handles>().destroyed_at_[&live(call, handle)] = backtrace_here();
        note_destroyed(Handle::OfLibrary, reinterpret_cast<Address>(handle));
    }

private:
    std::map<Object*, std::optional<Backtrace>> destroyed_at_;
};

}  // namespace cudasim::library
