#include "sim/cuda/runtime/report/crashes.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "sim/cuda/runtime/api/call.hpp"
#include "sim/cuda/runtime/checks/access.hpp"
#include "sim/cuda/runtime/checks/leaks.hpp"
#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/report/device_output.hpp"
#include "sim/cuda/runtime/report/statistics.hpp"
#include "sim/cuda/runtime/report/suspicions.hpp"

namespace cudasim {
namespace {

constinit const char* failed_host_condition = nullptr;

std::string uncaught_exception_text() {
    try {
        std::rethrow_exception(std::current_exception());
    } catch (const std::exception& error) {
        return text("an exception is thrown and never caught: %s", error.what());
    } catch (...) {
        return "an exception is thrown and never caught";
    }
}

Draft describe_crash(int signal_number, Address address, const std::string& who) {
    Draft draft{Kind::Crash, trace_here(), {}, {}};
    if (signal_number == SIGFPE) {
        draft.message = who + " divides an integer by zero";
        draft.advice = "Check the divisor first. A GPU would go on with a meaningless result.";
    } else if (signal_number == SIGSEGV || signal_number == SIGBUS) {
        draft.message = who + (address >= 4096 ? " touches memory that it does not own"
                                               : " uses a null or invalid pointer");
        draft.advice =
            "Look for a pointer that was never set, an index past the end, or an array too large "
            "for the stack.";
    } else if (failed_host_condition != nullptr) {
        draft.message = text("the assertion `%s` fails", failed_host_condition);
        draft.advice = "The program stops here, because what it asserts is not true.";
    } else if (std::current_exception()) {
        draft.message = uncaught_exception_text();
        draft.advice = "The program stops here. Mend the cause, or catch the exception.";
    } else if (signal_number == SIGABRT) {
        draft.message = who + " aborts";
        draft.advice =
            "If it did not call abort() itself, look for a double free or an earlier write past "
            "the end of a host array.";
    } else {
        draft.message = who + " reaches code that cannot run";
        draft.advice = "Look for a function that ends without returning its value.";
    }
    return draft;
}

void on_signal(int signal_number, siginfo_t* info, void* /*context*/) {
    static bool is_handling = false;
    const auto address = reinterpret_cast<Address>(info->si_addr);
    const bool in_kernel = current != nullptr && mode != Mode::Host;
    const InRuntime in_runtime;
    Region* region = signal_number == SIGSEGV ? region_near(address) : nullptr;
    if (region != nullptr && !region->open) {
        // Code with no hooks got there first, such as printf with a %s.
        if (!in_kernel) report_host_touch(*region, address, "touches");
        return open_region(*region);
    }
    if (std::exchange(is_handling, true)) die(signal_number);
    if (in_kernel && signal_number == SIGSEGV && address != 0 && !is_thread_stack(address)) {
        is_handling = false;
        check_stray_access({address, 1, Unhooked | Writes, {0, 0}});
    }
    if (in_kernel) {
        settle_suspicions(Settle::Launch);
        Draft draft = describe_crash(signal_number, address, thread_name(*current));
        draft.context = launch_context(current->block);
        if (!current->strayed) publish(draft);
        is_handling = false;
        stop_launch(signal_number == SIGFPE ? cudaSuccess : cudaErrorIllegalAddress);
    }
    // A program that gives up after a mistake that has been named has made no new one.
    const bool is_explained =
        blame_refused_call() || (signal_number == SIGABRT && writer().has_errors());
    if (!is_explained) publish(describe_crash(signal_number, address, "the program"));
    die(signal_number);
}

void on_program_exit(int status, void* /*unused*/) {
    {
        const Exclusive exclusive;
        if (running != nullptr) settle_suspicions(Settle::Launch);
        settle_refused_calls(status == 0);
        if (status == 0 && !results_are_spoiled) {
            report_lost_output();
            report_leaks();
        }
        write_counts();
        writer().finish();
        if (status != 0 || !settings().report_file.empty() || !writer().has_errors()) return;
    }
    std::exit(1);  // The C library goes on with the handlers that remain.
}

void handle_signals() {
    constexpr std::size_t signal_stack_size = 1 << 20;
    const stack_t stack{reserve_pages(signal_stack_size), 0, signal_stack_size};
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_sigaction = on_signal;
    // A kernel's crash leaves the handler by a jump, so the signal must not stay blocked.
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal_number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
        sigaction(signal_number, &action, nullptr);
    }
}

[[noreturn]] void stop_on_purpose(const std::string& what, cudaError_t fault) {
    settle_suspicions(Settle::Launch);
    publish({Kind::Crash,
             trace_here(),
             thread_name(*current) + what,
             "The kernel stops here, and every later CUDA call fails.",
             {},
             launch_context(current->block)});
    stop_launch(fault);
}

}  // namespace

/// Runs before the program's own constructors, so its exit handler runs after their destructors.
extern "C" [[gnu::constructor(101)]] void cudasim_start() {
    handle_signals();
    on_exit(on_program_exit, nullptr);
}

void fail_device_assertion(const char* condition, const char* file, unsigned line) {
    mode = Mode::Runtime;
    const uint3 block = current->block->index;
    const uint3 thread = current->index;
    std::fprintf(stderr,
                 "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file,
                 line, running->kernel.name, block.x, block.y, block.z, thread.x, thread.y,
                 thread.z, condition);
    stop_on_purpose(text(" fails the assertion `%s`", condition), cudaErrorAssert);
}

void note_host_assertion(const char* condition) { failed_host_condition = condition; }

void die(int signal_number) {
    static bool is_dying = false;
    if (!std::exchange(is_dying, true)) {
        std::fflush(stdout);
        writer().finish();
    }
    std::signal(signal_number, SIG_DFL);
    std::raise(signal_number);
    _exit(1);
}

}  // namespace cudasim

void __trap() {  // NOLINT(bugprone-reserved-identifier): the name is CUDA's.
    if (cudasim::mode != cudasim::Mode::Device) std::abort();
    cudasim::mode = cudasim::Mode::Runtime;
    cudasim::stop_on_purpose(" calls __trap()", cudaErrorLaunchFailure);
}
