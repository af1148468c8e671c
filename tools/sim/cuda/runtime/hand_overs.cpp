#include "sim/cuda/runtime/hand_overs.hpp"

#include <pthread.h>
#include <semaphore.h>

#include <map>

#include "sim/engine/queues.hpp"

namespace cudasim {
namespace {

using HandOvers = std::multimap<const volatile void*, Work>;

}  // namespace

void remember_hand_over(const volatile void* signal) {
    const Exclusive exclusive;
    the<HandOvers>().emplace(signal, host_function);
    has_hand_overs = true;
}

void wait_for_hand_over(const volatile void* signal) {
    const Exclusive exclusive;
    while (const auto sent = the<HandOvers>().extract(signal)) wait_for(sent.mapped());
    has_hand_overs = !the<HandOvers>().empty();
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
extern "C" {

int __real_pthread_mutex_lock(pthread_mutex_t* mutex);
int __real_pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                          void* (*start)(void*), void* argument);
int __real_sem_post(sem_t* semaphore);
int __real_sem_wait(sem_t* semaphore);

int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
    const int result = __real_pthread_mutex_lock(mutex);
    note_signal_sent(mutex);
    note_signal_heard(mutex);
    return result;
}

int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                          void* (*start)(void*), void* argument) {
    if (host_function != 0) {
        const Exclusive exclusive;
        wait_for(host_function);
    }
    return __real_pthread_create(thread, attributes, start, argument);
}

int __wrap_sem_post(sem_t* semaphore) {
    note_signal_sent(semaphore);
    return __real_sem_post(semaphore);
}

int __wrap_sem_wait(sem_t* semaphore) {
    const int result = __real_sem_wait(semaphore);
    note_signal_heard(semaphore);
    return result;
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace cudasim
