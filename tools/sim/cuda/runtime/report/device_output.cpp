#include "sim/cuda/runtime/report/device_output.hpp"

#include <cstdio>
#include <cstdlib>

#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/core/timeline.hpp"
#include "sim/cuda/runtime/report/reporting.hpp"

namespace cudasim {
namespace {

struct Printed {
    Work work;
    std::size_t launch;
    Trace first_call;
    std::string text;
};

std::vector<Printed>& unflushed() { return the<std::vector<Printed>>(); }

/// A kernel's printf returns the number of its arguments, not of its characters.
int count_arguments(const char* format) {
    int count = 0;
    for (; *format != '\0'; ++format) {
        if (*format != '%') continue;
        if (format[1] == '%') {
            ++format;
        } else {
            ++count;
        }
    }
    return count;
}

}  // namespace

int print_on_device(const char* format, va_list arguments) {
    constexpr std::size_t most_bytes = 64 << 20;
    constexpr int steps_in_a_call = 200;
    const InRuntime in_runtime;
    if (format == nullptr) return -1;
    if (unflushed().empty() || unflushed().back().work != running->work) {
        unflushed().push_back({running->work, launch_history().size() - 1, trace_here(), {}});
    }
    char* line = nullptr;
    const int length = vasprintf(&line, format, arguments);
    if (length >= 0) {
        if (unflushed().back().text.size() < most_bytes)
            unflushed().back().text.append(line, length);
        std::free(line);
    }
    current->fuel -= steps_in_a_call;
    take_turn();  // The lanes of a warp all print one line before any prints the next.
    return count_arguments(format);
}

void flush_device_output() {
    std::erase_if(unflushed(), [](const Printed& printed) {
        if (!work_order().host_knows_done(printed.work)) return false;
        std::fwrite(printed.text.data(), 1, printed.text.size(), stdout);
        return true;
    });
}

void discard_device_output(Work work) {
    std::erase_if(unflushed(), [&](const Printed& printed) { return printed.work == work; });
}

void report_lost_output() {
    if (unflushed().empty()) return;
    const LaunchRecord& launch = launch_history()[unflushed().front().launch];
    publish(
        {Kind::Unsynchronized,
         launch.trace,
         text("the program ends without waiting for %s, so what it prints is lost", launch.name),
         "A launch returns at once, and a kernel's output appears only when the host waits "
         "for it. Call cudaDeviceSynchronize() before the program ends.",
         {{unflushed().front().first_call, "the printf"}}});
}

}  // namespace cudasim
