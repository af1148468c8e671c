// -fsanitize=thread turns the host's own atomics (std::atomic, shared_ptr, static variables) into
// calls. They only need to be done, and
// the checks told of those that signal.
#include <cstdint>

#include "sim/checks/queued_work.hpp"
#include "sim/cuda/runtime/hand_overs.hpp"

namespace cudasim {
namespace {

template <class T>
T* changed(T* address) {
    note_signal_sent(address);
    note_signal_heard(address);
    return address;
}

template <class T>
T* swapped(T* address) {
    if (mode == Mode::Host && in_arena(reinterpret_cast<Address>(address))) {
        const Exclusive exclusive;
        accept_guess(reinterpret_cast<Address>(address));
    }
    return changed(address);
}

}  // namespace
}  // namespace cudasim

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the compiler's names.
#define CUDASIM_FETCH(bits, T, operation)                                                      \
    T __tsan_atomic##bits##_fetch_##operation(T* address, T value, int) {                      \
        return __atomic_fetch_##operation(cudasim::changed(address), value, __ATOMIC_SEQ_CST); \
    }
#define CUDASIM_COMPARE(bits, T, strength)                                                   \
    bool __tsan_atomic##bits##_compare_exchange_##strength(T* address, T* old, T value, int, \
                                                           int) {                            \
        return __atomic_compare_exchange_n(cudasim::swapped(address), old, value, false,     \
                                           __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);              \
    }
#define CUDASIM_HOST_ATOMICS(bits, T)                                                    \
    T __tsan_atomic##bits##_load(const T* address, int) {                                \
        cudasim::note_signal_heard(address);                                             \
        return __atomic_load_n(address, __ATOMIC_SEQ_CST);                               \
    }                                                                                    \
    void __tsan_atomic##bits##_store(T* address, T value, int) {                         \
        __atomic_store_n(cudasim::changed(address), value, __ATOMIC_SEQ_CST);            \
    }                                                                                    \
    T __tsan_atomic##bits##_exchange(T* address, T value, int) {                         \
        return __atomic_exchange_n(cudasim::changed(address), value, __ATOMIC_SEQ_CST);  \
    }                                                                                    \
    T __tsan_atomic##bits##_compare_exchange_val(T* address, T old, T value, int, int) { \
        return __sync_val_compare_and_swap(cudasim::swapped(address), old, value);       \
    }                                                                                    \
    CUDASIM_COMPARE(bits, T, strong)                                                     \
    CUDASIM_COMPARE(bits, T, weak)                                                       \
    CUDASIM_FETCH(bits, T, add)                                                          \
    CUDASIM_FETCH(bits, T, sub)                                                          \
    CUDASIM_FETCH(bits, T, and)                                                          \
    CUDASIM_FETCH(bits, T, or)                                                           \
    CUDASIM_FETCH(bits, T, xor)

extern "C" {
CUDASIM_HOST_ATOMICS(8, std::uint8_t)
CUDASIM_HOST_ATOMICS(16, std::uint16_t)
CUDASIM_HOST_ATOMICS(32, std::uint32_t)
CUDASIM_HOST_ATOMICS(64, std::uint64_t)

void __tsan_atomic_thread_fence(int) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int) {}
void __tsan_init() {}
void __tsan_func_entry(void*) {}
void __tsan_func_exit() {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
