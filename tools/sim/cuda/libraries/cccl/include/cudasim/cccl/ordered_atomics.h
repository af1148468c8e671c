// Atomic operations with a scope and a memory order, as the race check is told of them.
#pragma once

#include <cstdint>
#include <type_traits>

#include "cudasim/atomics.h"

namespace cuda {

enum thread_scope {
    thread_scope_system,
    thread_scope_device,
    thread_scope_block,
    thread_scope_thread
};

namespace std {
enum memory_order {
    memory_order_relaxed,
    memory_order_consume,
    memory_order_acquire,
    memory_order_release,
    memory_order_acq_rel,
    memory_order_seq_cst
};
}  // namespace std

using std::memory_order;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_consume;
using std::memory_order_relaxed;
using std::memory_order_release;
using std::memory_order_seq_cst;

}  // namespace cuda

namespace cudasim::cccl {

struct Ordering {
    cuda::thread_scope scope;
    cuda::memory_order order;
    cuda::memory_order failure = order;  ///< Of a compare-and-swap that does not swap.
};

// These exist for float, double and the integers of <cstdint>.
template <class Number>
Number load(const Number* address, Ordering ordering);
template <class Number>
void store(Number* address, Number value, Ordering ordering);
/// Returns the old value. Only CAS uses `expected`.
template <class Number>
Number update(Atomic operation, Number* address, Number value, Number expected, Ordering ordering);

void fence(Ordering ordering);

/// The unsigned integer that has the size of T.
template <class T>
using Bits = std::conditional_t<
    sizeof(T) == 1, std::uint8_t,
    std::conditional_t<sizeof(T) == 2, std::uint16_t,
                       std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>>;

/// The type in which sums and comparisons of T are done.
template <class T>
using Number = std::conditional_t<
    std::is_floating_point<T>::value, T,
    std::conditional_t<std::is_signed<T>::value, std::make_signed_t<Bits<T>>, Bits<T>>>;

}  // namespace cudasim::cccl
