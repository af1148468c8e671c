// The C library's functions that the simulator must hear of. Each goes on to the real one.
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/time.h>
#include <unistd.h>

#include <cstdio>
#include <ctime>
#include <utility>

#include "sim/checks/host_arrays.hpp"
#include "sim/checks/host_clock.hpp"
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

struct RealHeap {
    void* (*malloc)(std::size_t);
    void* (*calloc)(std::size_t, std::size_t);
    void* (*realloc)(void*, std::size_t);
    void (*free)(void*);
};

/// Its functions are null while they are being looked up, since dlsym() uses the heap too.
const RealHeap& real_heap() {
    static RealHeap heap = {};
    static bool is_asked_for = false;
    if (!is_asked_for) {
        is_asked_for = true;
        heap = {next_definition<void*(std::size_t)>("malloc"),
                next_definition<void*(std::size_t, std::size_t)>("calloc"),
                next_definition<void*(void*, std::size_t)>("realloc"),
                next_definition<void(void*)>("free")};
    }
    return heap;
}

/// Filling a margin on a guarded page would be slow, so such a block gets none.
template <class Allocate>
void* allocate_on_host(std::size_t size, const Allocate& allocate) {
    if (real_heap().malloc == nullptr) return nullptr;
    if (!is_watching || Inside::now() || any_guards()) return allocate(size);
    return remember_host_block(allocate(with_margin(size)), size);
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

extern "C" [[gnu::visibility("default")]] void* malloc(size_t size) noexcept {
    return clsim::allocate_on_host(size, clsim::real_heap().malloc);
}

extern "C" [[gnu::visibility("default")]] void* calloc(size_t count, size_t size) noexcept {
    using namespace clsim;
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) bytes = SIZE_MAX;
    return allocate_on_host(bytes, [](size_t all) { return real_heap().calloc(all, 1); });
}

extern "C" [[gnu::visibility("default")]] void* realloc(void* block, size_t size) noexcept {
    using namespace clsim;
    forget_host_block(block);
    return allocate_on_host(size, [&](size_t all) { return real_heap().realloc(block, all); });
}

extern "C" [[gnu::visibility("default")]] void free(void* block) noexcept {
    using namespace clsim;
    if (block == nullptr || real_heap().free == nullptr) return;
    forget_host_block(block);
    if (any_guards() && !Inside::now()) {
        const Range range = host_range(block, malloc_usable_size(block));
        if (is_guarded(range)) {
            const Inside inside;
            host_touches(range, Touch::Free, backtrace_here());
        }
    }
    real_heap().free(block);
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

extern "C" [[gnu::visibility("default")]] clock_t clock() noexcept {
    sim::note_clock_reading<clsim::Inside>();
    static auto* const real = clsim::next_definition<clock_t()>("clock");
    return real();
}

extern "C" [[gnu::visibility("default")]] int clock_gettime(clockid_t clock,
                                                            timespec* time) noexcept {
    sim::note_clock_reading<clsim::Inside>();
    static auto* const real = clsim::next_definition<int(clockid_t, timespec*)>("clock_gettime");
    return real(clock, time);
}

extern "C" [[gnu::visibility("default")]] int gettimeofday(timeval* time, void* zone) noexcept {
    sim::note_clock_reading<clsim::Inside>();
    static auto* const real = clsim::next_definition<int(timeval*, void*)>("gettimeofday");
    return real(time, zone);
}
