// A thread that is running an instruction, and the checked accesses that it makes.
#pragma once

#include <array>

#include "cudasim/ptx.h"
#include "findings/sentences/instructions.hpp"
#include "sim/checks/bounds.hpp"
#include "sim/checks/locals.hpp"
#include "sim/checks/ordering.hpp"
#include "sim/checks/statistics.hpp"
#include "sim/cuda/runtime/front_end.hpp"
#include "sim/engine/warps.hpp"

namespace cudasim::ptx {

inline void* at(Address address) { return reinterpret_cast<void*>(address); }
inline Address address_of(const volatile void* pointer) {
    return reinterpret_cast<Address>(pointer);
}

struct Lane {
    Thread& thread;
    Caller caller;
    const char* call;  ///< The function or instruction, for findings.

    Access access(Address address, std::size_t size, AccessFlags flags = 0) const {
        return {&thread, address, size, flags, caller};
    }
    /// For a variable or an array's element, which the compiler has aligned.
    void check_variable(const void* variable, std::size_t size, AccessFlags flags = 0) const {
        check_kernel_access(access(address_of(variable), size, flags));
    }
    void require_aligned(Address address, std::size_t size, AccessFlags flags = 0) const {
        if (address % size != 0) check_alignment(access(address, size, flags), size);
    }
    void skip() const { skip_access(thread, caller); }
    void count(const char* name) const {
        if (is_counting) count_at(caller.site, name);
    }

    Draft draft(Kind kind, Message message) const;
    [[noreturn]] void stop(Kind kind, Message message, Fault fault = Fault::None) const;

    /// Checks that `address` is in the space, or is one of that space's own, and makes it generic.
    Address generic(Space space, std::uint64_t address) const;
    void require_shared(Address address) const;
};

/// Stands at the top of each function that a kernel calls.
#define CUDASIM_ENTER(lane, call)              \
    const Lane lane = enter(SIM_CALLER, call); \
    const InRuntime in_runtime
Lane enter(Caller caller, const char* call);

/// What each lane brings to an operation of its whole warp. Operations derive from it.
struct Share {
    const Lane& lane;
    bool is_done = false;
};

/// Waits for all 32 lanes. Then one of them calls `work` with the shares of all.
template <class Own, class Work>
void as_a_warp(Own& own, const Work& work) {
    Thread& thread = own.lane.thread;
    call_warp(thread, own.lane.caller, {WarpCall::Matrix, ~0U, address_of(&own)});
    if (own.is_done) return;
    Thread* const threads = &thread - thread.lane();
    std::array<Own*, kWarpSize> shares;
    for (unsigned i = 0; i < kWarpSize; ++i) {
        shares[i] = static_cast<Own*>(at(threads[i].request.value));
        shares[i]->is_done = true;
    }
    work(shares);
    // It is one instruction, so no lane goes on before the accesses of all are over.
    order_lanes(threads, ~0U);
}

}  // namespace cudasim::ptx
