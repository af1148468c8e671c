#include "sim/checks/crashes.hpp"

#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <utility>

#include "findings/sentences/control.hpp"
#include "sim/checks/bounds.hpp"
#include "sim/checks/front_end.hpp"
#include "sim/checks/names.hpp"
#include "sim/checks/refusals.hpp"
#include "sim/checks/sampling.hpp"
#include "sim/checks/statistics.hpp"
#include "sim/checks/suspicions.hpp"
#include "sim/engine/scheduler.hpp"

namespace sim {
namespace {

constinit const char* failed_host_condition = nullptr;
constinit pid_t checked_process = 0;  ///< A child that it forks writes no report.
constinit volatile std::sig_atomic_t fatal_signal = 0;

Message uncaught_exception() {
    try {
        std::rethrow_exception(std::current_exception());
    } catch (const std::exception& error) {
        return say::kException({{"what", error.what()}});
    } catch (...) {
        return say::kUnknownException;
    }
}

Message crash_message(const siginfo_t& signal, const Message& who) {
    constexpr Address kNullPage = 4096;
    if (signal.si_signo == SIGFPE) return say::kDividesByZero({{"who", who}});
    if (signal.si_signo == SIGSEGV || signal.si_signo == SIGBUS) {
        const bool is_null = reinterpret_cast<Address>(signal.si_addr) < kNullPage;
        return (is_null ? say::kNullAddress : say::kBadAddress)({{"who", who}});
    }
    if (failed_host_condition != nullptr)
        return say::kHostAssertion({{"condition", failed_host_condition}});
    if (std::current_exception()) return uncaught_exception();
    return (signal.si_signo == SIGABRT ? say::kAborts : say::kIllegalCode)({{"who", who}});
}

void raise_fatal_signal(int /*signal_number*/ = 0) {
    std::signal(fatal_signal, SIG_DFL);
    std::raise(fatal_signal);
}

/// The command sends SIGABRT when time runs out. A kernel that is then running passed no limit of
/// its own, so it may be only large.
void report_time_out(const Thread* thread, const Backtrace& where) {
    if (thread != nullptr) {
        settle_suspicions(*thread->launch, Settle::Launch);
        writer().set_unsupported(
            worded(say::kTimeRanOut({{"launch", launch_name(*thread->launch)}})));
    }
    writer().set_stopped(place_of(where));
}

[[noreturn]] void stop_crashed_kernel(Thread& thread, const siginfo_t& signal,
                                      const Backtrace& where) {
    const auto address = reinterpret_cast<Address>(signal.si_addr);
    if (signal.si_signo == SIGSEGV && address != 0 && !is_thread_stack(*thread.launch, address)) {
        check_stray_access({&thread, address, 1, Unhooked | Writes, {0, 0}});
    }
    settle_suspicions(*thread.launch, Settle::Launch);
    Draft draft = thread_draft(Kind::Crash, thread, {}, crash_message(signal, thread_name(thread)));
    draft.backtrace = where;
    if (!has_strayed(thread)) publish(draft);
    stop_launch(thread, signal.si_signo == SIGFPE ? Fault::None : Fault::BadAddress);
}

/// If the fault is a jump to `address`, the call that made it. No backtrace can start from there.
std::optional<Caller> bad_call(Address address, const void* context) {
    const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#if defined(__x86_64__)
    if (static_cast<Address>(machine.gregs[REG_RIP]) != address) return std::nullopt;
    return Caller{*reinterpret_cast<const Site*>(machine.gregs[REG_RSP]) - 1,
                  static_cast<Address>(machine.gregs[REG_RBP])};
#else
    if (machine.pc != address) return std::nullopt;
    return Caller{machine.regs[30] - 1, machine.regs[29]};
#endif
}

[[noreturn]] void stop_bad_call(Thread& thread, Caller caller) {
    settle_suspicions(*thread.launch, Settle::Launch);
    const Message message = say::kBadCall({{"thread", thread_name(thread)}});
    if (!has_strayed(thread)) publish(thread_draft(Kind::Crash, thread, caller, message));
    stop_launch(thread, Fault::BadAddress);
}

void on_signal(int signal_number, siginfo_t* signal, void* context) {
    const int saved_errno = errno;
    const auto address = reinterpret_cast<Address>(signal->si_addr);
    Thread* const thread = mode != Mode::Host ? running_thread : nullptr;
    if (signal_number == SIGSEGV) {
        // Code with no hooks got to a closed region first, such as printf with a %s.
        Region* region = thread != nullptr ? region_near(address) : nullptr;
        const bool was_closed = region != nullptr && !region->open;
        if (was_closed) {
            const InRuntime in_runtime;
            open_region(*region);
        }
        if (was_closed || (thread == nullptr && kFrontEnd.explain_fault(address, context))) {
            errno = saved_errno;
            return;
        }
    }
    const InRuntime in_runtime;
    if (fatal_signal != 0) raise_fatal_signal();  // The report itself has crashed.
    const bool time_is_up = signal_number == SIGABRT && signal->si_pid != getpid();
    static std::uint32_t crashed_launch = 0;  // A second crash in it is the report's own.
    if (thread != nullptr && !time_is_up &&
        std::exchange(crashed_launch, thread->launch->serial) != thread->launch->serial) {
        const std::optional<Caller> caller =
            signal_number == SIGSEGV ? bad_call(address, context) : std::nullopt;
        if (caller) stop_bad_call(*thread, *caller);
        stop_crashed_kernel(*thread, *signal, backtrace_of_signal(context));
    }

    // Reporting needs the heap, whose lock the crashed code may hold.
    constexpr unsigned kSecondsToReport = 5;
    fatal_signal = signal_number;
    if (getpid() != checked_process) raise_fatal_signal();
    std::signal(SIGALRM, raise_fatal_signal);
    alarm(kSecondsToReport);
    kFrontEnd.program_ends(false);
    if (time_is_up) {
        report_time_out(thread, backtrace_of_signal(context));
    } else if (has_skipped_blocks) {
        writer().set_unsupported(worded(say::kStoppedAfterSkipping));
    } else if (!blame_refused_call() && (signal_number != SIGABRT || !writer().has_errors())) {
        // A program that aborts after a mistake that has been named has made no new one.
        publish(
            {Kind::Crash, backtrace_of_signal(context), crash_message(*signal, say::kTheProgram)});
    }
    die(signal_number);
}

void finish_report() {
    std::fflush(stdout);
    write_counts();
    writer().finish();
}

void on_program_exit(int status, void* /*unused*/) {
    {
        const Exclusive exclusive;
        if (getpid() != checked_process) return kFrontEnd.program_ends(false);
        if (running_thread != nullptr) settle_suspicions(*running_thread->launch, Settle::Launch);
        settle_refusals(status == 0);
        // A program that stops early, for a reason of its own, has no need to tidy up.
        kFrontEnd.program_ends(status == 0);
        finish_report();
        if (status != 0 || !settings().report_file.empty() || !writer().has_errors()) return;
    }
    std::exit(1);  // The C library goes on with the handlers that remain.
}

}  // namespace

void watch_for_the_end() {
    const InRuntime in_runtime;
    checked_process = getpid();
    settings();        // The report's path may be relative to the present folder.
    backtrace_here();  // The first call loads a library, which a handler must not.
    on_exit(on_program_exit, nullptr);
    // The output may be a pipe to the command, and a prompt must show before the program reads.
    if (isatty(STDIN_FILENO) != 0) std::setvbuf(stdout, nullptr, _IOLBF, 0);

    constexpr std::size_t kSignalStackSize = 1 << 20;
    const stack_t stack{reserve_pages(kSignalStackSize), 0, kSignalStackSize};
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_sigaction = on_signal;
    // A kernel's crash leaves the handler by a jump, so the signal must not stay blocked.
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal_number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
        sigaction(signal_number, &action, nullptr);
    }
}

void note_host_assertion(const char* condition) { failed_host_condition = condition; }

Backtrace backtrace_of_signal(const void* context) {
    const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#if defined(__x86_64__)
    const Site stopped = machine.gregs[REG_RIP];
#else
    const Site stopped = machine.pc;
#endif
    // That frame holds no return address, and one byte back may be another line.
    Backtrace backtrace = backtrace_here();
    std::replace(backtrace.begin(), backtrace.end(), stopped - 1, stopped);
    return backtrace;
}

void die(int signal_number) {
    fatal_signal = signal_number;
    if (ftrylockfile(stdout) == 0) std::fflush(stdout);
    writer().finish();
    raise_fatal_signal();
    _exit(1);
}

void stop_program() {
    kFrontEnd.program_ends(false);
    finish_report();
    _exit(1);
}

}  // namespace sim
