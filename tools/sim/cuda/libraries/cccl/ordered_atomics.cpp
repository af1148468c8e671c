// A release is the writer's half of a fence and then an atomic. An acquire is an atomic and then the
// reader's half.
#include "cudasim/cccl/ordered_atomics.h"

#include "sim/checks/bounds.hpp"
#include "sim/checks/interleaving.hpp"
#include "sim/checks/ordering.hpp"
#include "sim/cuda/runtime/hooks/accesses.hpp"

namespace cudasim::cccl {
namespace {

using cuda::memory_order;
using cuda::thread_scope;

bool reaches_other_blocks(thread_scope scope) { return scope < cuda::thread_scope_block; }

AccessFlags flags_of(thread_scope scope) { return reaches_other_blocks(scope) ? 0 : BlockScoped; }

void release_if_asked(thread_scope scope, memory_order order) {
    const InRuntime in_runtime;
    habits[*running_thread].gave_memory_order = true;
    if (order >= cuda::memory_order_release)
        order_earlier_writes(*running_thread, reaches_other_blocks(scope));
}

void acquire_if_asked(thread_scope scope, memory_order order) {
    habits[*running_thread].gave_memory_order = true;
    if (order != cuda::memory_order_relaxed && order != cuda::memory_order_release)
        order_later_reads(*running_thread, reaches_other_blocks(scope));
}

/// Whether other threads of a kernel may rely on the operation. If not, it is a plain access.
bool is_among_threads(const void* address, thread_scope scope) {
    return mode == Mode::Device && scope != cuda::thread_scope_thread &&
           !running_thread->has_on_stack(reinterpret_cast<Address>(address));
}

/// The host may use an atomic while a kernel does, as it may a volatile variable.
void check_plainly(const void* address, std::size_t size, AccessFlags flags, Caller caller) {
    check_access(address, size, flags | (mode == Mode::Host ? IsVolatile : 0), caller);
}

template <class Number>
Number update_plainly(sim::Atomic operation, Number* address, Number value, Number expected) {
    Number old;
    __atomic_load(address, &old, __ATOMIC_SEQ_CST);
    for (Number result = combine(operation, old, value, expected); !__atomic_compare_exchange(
             address, &old, &result, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);) {
        result = combine(operation, old, value, expected);
    }
    return old;
}

template <class Number>
Number update_at(Caller caller, sim::Atomic operation, Number* address, Number value,
                 Number expected, Ordering ordering) {
    if (!is_among_threads(address, ordering.scope)) {
        if (operation != sim::Atomic::Exch) check_plainly(address, sizeof value, 0, caller);
        check_plainly(address, sizeof value, Writes, caller);
        return update_plainly(operation, address, value, expected);
    }
    release_if_asked(ordering.scope, ordering.order);
    const Number old = run_atomic(*running_thread, caller, operation, address, value, expected,
                                  flags_of(ordering.scope));
    const bool failed = operation == sim::Atomic::CAS && old != expected;
    acquire_if_asked(ordering.scope, failed ? ordering.failure : ordering.order);
    return old;
}

}  // namespace

template <class Number>
Number load(const Number* address, Ordering ordering) {
    if (is_among_threads(address, ordering.scope)) {
        const Access access{running_thread, reinterpret_cast<Address>(address), sizeof(Number),
                            AccessFlags(IsVolatile | AtomicLoad | flags_of(ordering.scope)),
                            SIM_CALLER};
        if (access.address % access.size != 0) {
            const InRuntime in_runtime;
            check_alignment(access, access.size);
        }
        check_device_access(access);
        acquire_if_asked(ordering.scope, ordering.order);
    } else {
        check_plainly(address, sizeof(Number), 0, SIM_CALLER);
    }
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);
}

template <class Number>
void store(Number* address, Number value, Ordering ordering) {
    if (ordering.order > cuda::memory_order_release) ordering.order = cuda::memory_order_release;
    update_at<Number>(SIM_CALLER, sim::Atomic::Exch, address, value, 0, ordering);
}

template <class Number>
Number update(Atomic operation, Number* address, Number value, Number expected, Ordering ordering) {
    return update_at(SIM_CALLER, static_cast<sim::Atomic>(operation), address, value, expected,
                     ordering);
}

void fence(Ordering ordering) {
    if (mode != Mode::Device) return __atomic_thread_fence(__ATOMIC_SEQ_CST);
    if (ordering.scope == cuda::thread_scope_thread) return;
    release_if_asked(ordering.scope, ordering.order);
    acquire_if_asked(ordering.scope, ordering.order);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define CUDASIM_UPDATE(T) template T update(Atomic, T*, T, T, Ordering);
#define CUDASIM_INTEGERS(bits)                                                \
    template std::uint##bits##_t load(const std::uint##bits##_t*, Ordering);  \
    template void store(std::uint##bits##_t*, std::uint##bits##_t, Ordering); \
    CUDASIM_UPDATE(std::uint##bits##_t)                                       \
    CUDASIM_UPDATE(std::int##bits##_t)
// NOLINTEND(bugprone-macro-parentheses)
CUDASIM_INTEGERS(8)
CUDASIM_INTEGERS(16)
CUDASIM_INTEGERS(32)
CUDASIM_INTEGERS(64)
CUDASIM_UPDATE(float)
CUDASIM_UPDATE(double)

}  // namespace cudasim::cccl
