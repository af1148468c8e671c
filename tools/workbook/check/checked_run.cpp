#include "workbook/check/checked_run.hpp"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "workbook/base/console.hpp"
#include "workbook/base/workspace.hpp"

namespace tool {
namespace {

// Splits the checker's "progress: " lines from the program's own standard error. If the command
// takes its errors as they come, the progress is shown too.
class ProgressFilter {
public:
    void attach_to(support::Command& command) {
        live_ = std::exchange(command.on_errors, [this](std::string_view text) { take(text); });
    }

    /// Returns the errors that were not passed on as they came.
    std::string finish() {
        pass_on(std::exchange(pending_, ""));
        return kept_;
    }

private:
    void take(std::string_view text) {
        pending_ += text;
        std::string progress;
        for (const std::string& line : take_whole_lines(pending_)) {
            if (line.starts_with("progress: ")) {
                progress = trim(line);
            } else {
                pass_on(line + "\n");
            }
        }
        if (progress.empty() || !live_) return;
        isatty(STDERR_FILENO) != 0 ? show_status(progress) : complain(progress + "\n");
    }

    void pass_on(std::string_view text) {
        if (live_) {
            live_(text);
        } else {
            kept_ += text;
        }
    }

    std::function<void(std::string_view)> live_;
    std::string pending_;
    std::string kept_;
};

std::vector<CheckedRun> run_with_reports(std::vector<support::Command> commands) {
    const TemporaryFolder scratch(cache_folder() / "products");
    const auto report_file = [&scratch](std::size_t run) {
        return fs::absolute(scratch.path() / std::to_string(run)).string();
    };
    std::vector<ProgressFilter> filters(commands.size());
    for (std::size_t i = 0; i < commands.size(); ++i) {
        commands[i].environment["WORKBOOK_REPORT"] = report_file(i);
        filters[i].attach_to(commands[i]);
    }
    std::vector<CheckedRun> runs;
    for (support::Finished& process : support::run_all(commands)) {
        const std::size_t i = runs.size();
        process.errors += filters[i].finish();
        LessonReport lesson = lessons_write_records() ? read_lesson_report(report_file(i))
                                                      : report_from_status(process);
        runs.push_back(
            {std::move(process), findings::read_report(report_file(i)), std::move(lesson)});
    }
    return runs;
}

}  // namespace

std::size_t machine_memory() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

support::Command limited_command(const Strings& arguments, const Limits& limits) {
    support::Command command{
        .arguments = arguments,
        .output_restarts_clock = true,
        .output_limit = std::size_t{8} << 20,
        .memory_limit = std::min(std::size_t{3} << 30, machine_memory() / 4 * 3)};
    if (limits.seconds != 0) command.time_limit = std::chrono::seconds(limits.seconds);
    return command;
}

support::Command checker_command(const Lesson& lesson, Api api, const Strings& arguments,
                                 const Limits& limits) {
    support::Command command = limited_command(arguments, limits);
    if (api == Api::OpenCl && !lesson.oclgrind_uninitialized)
        command.environment["WORKBOOK_UNINITIALIZED"] = "0";
    return command;
}

std::vector<CheckedRun> run_all_checked(std::vector<support::Command> commands, Api api,
                                        const Limits& limits, bool counting) {
    for (support::Command& command : commands) {
        if (api == Api::OpenCl)
            command.arguments.insert(command.arguments.begin(), own_program("clcheck"));
        command.environment.insert({{"WORKBOOK_PROGRESS", "1"},
                                    {"WORKBOOK_STATS", counting ? "1" : "0"},
                                    {"WORKBOOK_MAX_BLOCKS", std::to_string(limits.max_blocks)}});
        if (limits.max_steps)
            command.environment["WORKBOOK_MAX_STEPS"] = std::to_string(*limits.max_steps);
    }
    return run_with_reports(std::move(commands));
}

CheckedRun run_on_real_device(const support::Command& command) {
    return std::move(run_with_reports({command}).front());
}

CheckedRun run_checked(const support::Command& command, Api api, const Limits& limits,
                       bool counting) {
    return std::move(run_all_checked({command}, api, limits, counting).front());
}

}  // namespace tool
