// Atomic operations.
#ifndef CUDASIM_ATOMICS_H
#define CUDASIM_ATOMICS_H

#include "builtin.h"

namespace cudasim {
enum class Atomic { Add, Sub, Exch, Min, Max, Inc, Dec, And, Or, Xor, CAS };

/// Returns the old value. Only CAS uses `expected`.
template <class T>
T atomic(Atomic operation, T* address, T value, T expected, bool within_block);
}  // namespace cudasim

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define CUDASIM_SCOPES(define, operation, T)                         \
    define(operation, , false, T) define(operation, _block, true, T) \
        define(operation, _system, false, T)
#define CUDASIM_UPDATE(operation, scope, within_block, T)                                       \
    CUDASIM_ACCESS T atomic##operation##scope(T* address, T value) {                            \
        return cudasim::atomic<T>(cudasim::Atomic::operation, address, value, 0, within_block); \
    }
#define CUDASIM_SWAP(operation, scope, within_block, T)                                          \
    CUDASIM_ACCESS T atomicCAS##scope(T* address, T expected, T value) {                         \
        return cudasim::atomic<T>(cudasim::Atomic::CAS, address, value, expected, within_block); \
    }
#define CUDASIM_INTEGERS(define, operation)     \
    CUDASIM_SCOPES(define, operation, int)      \
    CUDASIM_SCOPES(define, operation, unsigned) \
    CUDASIM_SCOPES(define, operation, unsigned long long)
// NOLINTEND(bugprone-macro-parentheses)

CUDASIM_INTEGERS(CUDASIM_UPDATE, Add)
CUDASIM_INTEGERS(CUDASIM_UPDATE, Exch)
CUDASIM_INTEGERS(CUDASIM_UPDATE, Min)
CUDASIM_INTEGERS(CUDASIM_UPDATE, Max)
CUDASIM_INTEGERS(CUDASIM_UPDATE, And)
CUDASIM_INTEGERS(CUDASIM_UPDATE, Or)
CUDASIM_INTEGERS(CUDASIM_UPDATE, Xor)
CUDASIM_INTEGERS(CUDASIM_SWAP, CAS)
CUDASIM_SCOPES(CUDASIM_UPDATE, Add, float)
CUDASIM_SCOPES(CUDASIM_UPDATE, Add, double)
CUDASIM_SCOPES(CUDASIM_UPDATE, Sub, int)
CUDASIM_SCOPES(CUDASIM_UPDATE, Sub, unsigned)
CUDASIM_SCOPES(CUDASIM_UPDATE, Exch, float)
CUDASIM_SCOPES(CUDASIM_UPDATE, Min, long long)
CUDASIM_SCOPES(CUDASIM_UPDATE, Max, long long)
CUDASIM_SCOPES(CUDASIM_UPDATE, And, long long)
CUDASIM_SCOPES(CUDASIM_UPDATE, Or, long long)
CUDASIM_SCOPES(CUDASIM_UPDATE, Xor, long long)
CUDASIM_SCOPES(CUDASIM_UPDATE, Inc, unsigned)
CUDASIM_SCOPES(CUDASIM_UPDATE, Dec, unsigned)
CUDASIM_SWAP(CAS, , false, unsigned short)

#undef CUDASIM_SCOPES
#undef CUDASIM_UPDATE
#undef CUDASIM_SWAP
#undef CUDASIM_INTEGERS

#endif
