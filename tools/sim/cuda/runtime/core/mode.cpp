#include "sim/cuda/runtime/core/mode.hpp"

#include <pthread.h>

#include <cstdarg>
#include <cstdio>

namespace cudasim {
namespace {
pthread_mutex_t runtime_mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
}

Exclusive::Exclusive() { pthread_mutex_lock(&runtime_mutex); }
Exclusive::~Exclusive() { pthread_mutex_unlock(&runtime_mutex); }

std::string text(const char* format, ...) {
    char buffer[2048];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(buffer, sizeof buffer, format, arguments);
    va_end(arguments);
    return buffer;
}

}  // namespace cudasim
