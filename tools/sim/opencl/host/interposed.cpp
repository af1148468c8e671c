// The C library's functions that the simulator must hear of. Each goes on to the real one.
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "sim/opencl/host/guards.hpp"
#include "sim/opencl/host/inside.hpp"
#include "sim/opencl/host/transfers.hpp"

#include "sim/opencl/compiler/origin.hpp"

namespace clsim {
namespace {

template <typename Function>
Function* next_definition(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

FILE* open_file(const char* function, const char* path, const char* mode) {
    FILE* const file = next_definition<FILE*(const char*, const char*)>(function)(path, mode);
    if (file != nullptr && mode[0] == 'r' && !Inside::now()) note_opened_file(path);
    return file;
}

}  // namespace

Inside::Inside() : outer_(std::exchange(mode, Mode::Runtime)) {
    if (outer_ != Mode::Host) return;
    runtime_mutex.lock();
    lift_guards();
}

Inside::~Inside() {
    if (outer_ == Mode::Host) {
        guard_watched_memory();
        runtime_mutex.unlock();
    }
    mode = outer_;
}

void Inside::pause() {
    runtime_mutex.unlock();
    usleep(1000);
    runtime_mutex.lock();
    lift_guards();
}

}  // namespace clsim

extern "C" [[gnu::visibility("default")]] void free(void* block) noexcept {
    using namespace clsim;
    static void (*real_free)(void*) = nullptr;
    static bool resolving = false;
    if (block == nullptr) return;
    if (real_free == nullptr) {
        if (resolving) return;  // dlsym() frees too.
        resolving = true;
        real_free = next_definition<void(void*)>("free");
    }
    if (any_guards() && !Inside::now()) {
        const Range range = host_range(block, malloc_usable_size(block));
        if (is_guarded(range)) {
            const Inside inside;
            host_touches(range, Touch::Free, backtrace_here());
        }
    }
    real_free(block);
}

extern "C" [[gnu::visibility("default")]] FILE* fopen(const char* path, const char* mode) {
    return clsim::open_file("fopen", path, mode);
}

extern "C" [[gnu::visibility("default")]] FILE* fopen64(const char* path, const char* mode) {
    return clsim::open_file("fopen64", path, mode);
}

extern "C" [[gnu::visibility("default")]] int pthread_create(pthread_t* thread,
                                                             const pthread_attr_t* attributes,
                                                             void* (*start)(void*),
                                                             void* argument) noexcept {
    using namespace clsim;
    if (!Inside::now()) {
        const Inside inside;
        note_program_thread();
    }
    using Create = int(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);
    return next_definition<Create>("pthread_create")(thread, attributes, start, argument);
}
