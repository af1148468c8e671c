#include "sim/cuda/libraries/ptx/lane.hpp"

#include <cstdlib>

#include "sim/checks/suspicions.hpp"
#include "sim/engine/scheduler.hpp"

namespace cudasim::ptx {

Lane enter(Caller caller, const char* call) {
    if (mode == Mode::Device) return {*running_thread, caller, call};
    mode = Mode::Runtime;
    publish({Kind::WrongSpace, backtrace_here(), say::kDeviceOnly({{"name", call}})});
    std::exit(1);
}

Draft Lane::draft(Kind kind, Message message) const {
    message.fields.emplace_back("call", call);
    return access_draft(kind, access(0, 0), std::move(message));
}

void Lane::stop(Kind kind, Message message, Fault fault) const {
    settle_suspicions(*thread.launch, Settle::Launch);
    if (!has_strayed(thread)) publish(draft(kind, std::move(message)));
    stop_launch(thread, fault);
}

}  // namespace cudasim::ptx
