// Barriers, shuffles and votes, and the instructions that pause or stop a thread.
#include "cudasim/not_modelled.h"
#include "findings/sentences/unmodelled.hpp"
#include "sim/cuda/libraries/ptx/instruction.hpp"
#include "sim/engine/barriers.hpp"
#include "sim/engine/scheduler.hpp"

namespace cudasim::ptx {
namespace {

Action barrier_action(Instruction& instruction) {
    if (!instruction.take("sync")) throw NotModelled();
    if (instruction.take("warp")) {
        return [s = instruction.scalars(1)](Registers& r) {
            call_warp(r.lane.thread, r.lane.caller, {WarpCall::Sync, unsigned(r[s[0]])});
        };
    }
    instruction.take("cta");
    instruction.take("aligned");
    const bool has_count = instruction.arguments.size() > 1;
    return [=, s = instruction.scalars(has_count ? 2 : 1)](Registers& r) {
        Thread& thread = r.lane.thread;
        if (has_count && r[s[1]] < thread.launch->block_size)
            not_modelled(worded(say::kPtxPartialBarrier({{"instruction", r.lane.call}})).c_str());
        wait_at_barrier(thread, r.lane.caller);
    };
}

Action shuffle_action(Instruction& instruction) {
    const auto way = instruction.take_one({"idx", "up", "down", "bfly"});
    if (!way || !instruction.take("sync")) throw NotModelled();
    const auto call = static_cast<WarpCall>(int(WarpCall::Index) + *way);
    const Slots results = instruction.argument(0);
    instruction.arguments[0].resize(1);
    return [=, s = instruction.scalars(5)](Registers& r) {
        // The fourth argument has the bits that tell the warp's segments apart, and the last lane.
        const int lane = r.lane.thread.lane(), step = r[s[2]] & 31, segment = r[s[3]] >> 8 & 31;
        const int start = lane & segment, limit = start | (r[s[3]] & 31 & ~segment);
        const int source = call == WarpCall::Index  ? start | (step & ~segment)
                           : call == WarpCall::Up   ? lane - step
                           : call == WarpCall::Down ? lane + step
                                                    : lane ^ step;
        const bool is_inside = call == WarpCall::Up ? source >= limit : source <= limit;
        const WarpRequest request{call, unsigned(r[s[4]]), unsigned(r[s[1]]),
                                  unsigned(is_inside ? source : lane), unsigned(step)};
        r.set(results[0], call_warp(r.lane.thread, r.lane.caller, request));
        if (results.size() > 1) r.set(results[1], is_inside);
    };
}

Action vote_action(Instruction& instruction) {
    const auto way = instruction.take_one({"ballot", "any", "all"});
    if (!way || !instruction.take("sync")) throw NotModelled();
    return [=, s = instruction.scalars(3)](Registers& r) {
        const LaneValue votes = call_warp(r.lane.thread, r.lane.caller,
                                          {WarpCall::Vote, unsigned(r[s[2]]), r[s[1]] % 2});
        const unsigned yes = votes, all = votes >> 32;
        r.set(s[0], way == 0 ? yes : way == 1 ? yes != 0 : yes == all);
    };
}

}  // namespace

Action decode_warp(Instruction& instruction) {
    const std::string& name = instruction.name;
    if (name == "bar" || name == "barrier") return barrier_action(instruction);
    if (name == "shfl") return shuffle_action(instruction);
    if (name == "vote") return vote_action(instruction);
    if (name == "nanosleep") return [](Registers& r) { take_turn(r.lane.thread); };
    if (name == "trap")
        return [](Registers& r) { r.lane.stop(Kind::Crash, say::kTrap, Fault::Trap); };
    if (name == "exit") {
        return [](Registers& r) {
            r.lane.thread.returned_at = r.lane.caller.site;
            exit_thread(r.lane.thread);
        };
    }
    if (name != "activemask") return nullptr;
    return [s = instruction.scalars(1)](Registers& r) {
        r.set(s[0], active_lanes(r.lane.thread, r.lane.caller));
    };
}

}  // namespace cudasim::ptx
