#include "sim/opencl/api/call.hpp"

#include "findings/sentences/host_arrays.hpp"
#include "sim/checks/host_arrays.hpp"
#include "sim/checks/refusals.hpp"
#include "sim/opencl/api/errors.hpp"
#include "sim/opencl/host/inside.hpp"

namespace clsim {
namespace {

/// The call whose refusal is being held.
struct Refused {
    std::string_view function;  ///< Empty for none.
    const void* subject = nullptr;
    Backtrace backtrace;
};

bool is_query(std::string_view function) { return function.starts_with("clGet"); }

Draft failure_draft(const Call& call, cl_int status, const Message& reason) {
    return {
        Kind::Api, call.backtrace,
        say::kCallFails({{"call", call.name}, {"error", error_name(status)}, {"reason", reason}}),
        error_advice(status)};
}

void publish_refusal() {
    settle_refusals(false);
    the<Refused>() = {};
}

/// A query is tried again from the same line, or after asking for the size.
bool is_second_try(const Call& call) {
    const Refused& refused = the<Refused>();
    return refused.function == call.name && refused.subject == call.subject &&
           (!is_query(call.name) || call.only_asks_for_size || refused.backtrace == call.backtrace);
}

}  // namespace

void Call::fail(cl_int status, const Message& reason) const {
    publish_refusal();
    const findings::MistakeKey key{Kind::Api, fingerprint(backtrace)};
    const bool is_effect =
        (results_are_spoiled || writer().has_errors()) && may_follow_from_failure(status);
    if (!is_effect && !is_repeat(key)) publish(key, failure_draft(*this, status, reason));
    blame_failed_call();
    throw CallFailed{status};
}

void Call::fail_with(cl_int status, Kind kind, const Message& message,
                     std::vector<Draft::Note> notes) const {
    publish({kind, backtrace, message, {}, std::move(notes)});
    blame_failed_call();
    throw CallFailed{status};
}

void Call::check(bool is_valid, const char* parameter, cl_int status) const {
    if (!is_valid) fail(status, say::kBadValue({{"parameter", parameter}}));
}

void Call::refuse(cl_int status, const Message& reason) const {
    if (!is_second_try(*this)) {
        publish_refusal();
        hold_refusal(failure_draft(*this, status, reason), false);
        the<Refused>() = {name, subject, backtrace};
    }
    throw CallFailed{status};
}

void Call::give_up(cl_int status, const Message& why) const {
    writer().set_unsupported(worded(why));
    blame_failed_call();
    throw CallFailed{status};
}

void Call::check_object(const void* handle, ObjectType type, const Message& role, cl_int status) {
    const Object* object = find_object(handle, type);
    if (subject == nullptr) subject = handle;
    if (object != nullptr && (object->references > 0 || object->borrowed)) return;
    const TypeFacts& facts = facts_of(type);
    if (status == CL_SUCCESS) status = facts.invalid;
    const bool has_role = role.source != nullptr;
    if (object != nullptr) {
        fail_with(status, Kind::UseAfterFree,
                  (has_role ? say::kArgumentReleased : say::kGivenReleased)(
                      {{"call", name}, {"argument", role}, {"object", facts.noun}}),
                  {{object->since, say::kReleasedHere}});
    }
    if (is_from_margin(handle)) {
        fail_with(status, Kind::OutOfBounds,
                  say::kHandleFromPastTheEnd({{"call", name}, {"object", facts.noun}}));
    }
    const Message what = has_role ? role : say::kTheObject({{"object", facts.noun}});
    fail(status,
         (handle == nullptr ? say::kHandleIsNull : say::kHandleIsUnknown)({{"handle", what}}));
}

void Call::use_host_array(const void* pointer, std::size_t bytes) const {
    if (std::optional<Message> problem = host_side_problem(pointer, bytes, backtrace)) {
        problem->fields.emplace_back("call", name);
        fail_with(CL_INVALID_VALUE, Kind::OutOfBounds, *problem);
    }
}

void Call::use_device(cl_device_id device) const {
    check(device == the_device(), "device", CL_INVALID_DEVICE);
}

void Call::use_devices(cl_uint count, const cl_device_id* devices) const {
    check((count == 0) == (devices == nullptr), "num_devices");
    for (cl_device_id device : std::span(devices, count)) use_device(device);
}

void Call::check_same_context(const Object& first, const Object& second) const {
    if (first.context == second.context) return;
    fail(CL_INVALID_CONTEXT, say::kOtherContext({{"first", facts_of(first.type).noun},
                                                 {"second", facts_of(second.type).noun}}));
}

bool Call::release(Object& object) const {
    if (object.references <= 0 || --object.references > 0) return false;
    object.since = backtrace;
    return true;
}

cl_int api_call(const char* name, const std::function<void(Call&)>& body) {
    const Inside inside;
    start_watching();
    if (the<Refused>().function != name && !is_query(name)) publish_refusal();
    Call call(name);
    cl_int status = CL_SUCCESS;
    try {
        body(call);
    } catch (const CallFailed& failed) {
        status = failed.status;
    } catch (const std::exception& error) {
        sim::give_up(literal(error.what()));
    }
    if (status == CL_SUCCESS && is_second_try(call)) {
        mark_refusals_seen();
        forgive_seen_refusals();
        the<Refused>() = {};
    }
    return status;
}

void Answer::bytes(const void* data, std::size_t count) const {
    call.only_asks_for_size = value == nullptr;
    if (value != nullptr && room < count)
        call.refuse(CL_INVALID_VALUE, say::kTooLittleRoom({{"needed", count}, {"room", room}}));
    if (value != nullptr && count != 0) std::memcpy(value, data, count);
    if (size != nullptr) *size = count;
}

}  // namespace clsim
