#include <fmt/format.h>
#include <unistd.h>

#include "workbook/base/console.hpp"
#include "workbook/base/error.hpp"
#include "workbook/base/workspace.hpp"
#include "workbook/check/print_verdict.hpp"
#include "workbook/check/running_checks.hpp"
#include "workbook/commands/commands.hpp"
#include "workbook/commands/editor_files.hpp"
#include "workbook/state/overview.hpp"
#include "workbook/state/progress.hpp"
#include "workbook/watch/watch.hpp"

namespace tool {
namespace {

int present(const Lesson& lesson, const Apis& apis) {
    print_task(lesson, apis);
    return exit_status(check_all(own_files(lesson, apis), [](const Verdict& verdict) {
        record_verdict(verdict);
        print_verdict(verdict, Detail::FirstThing);
        say("\n");
    }));
}

KeyCommands key_commands() {
    const auto trace = [](const Lesson& lesson, const Apis& apis) {
        trace_lesson_command({&lesson, apis}, {});
    };
    return {.hint = hint_command,
            .diff = diff_command,
            .trace = trace,
            .list = list_command,
            .reset = reset_command,
            .undo = undo_command};
}

}  // namespace

int start_command(const Lessons& lessons, const Apis& apis) {
    write_compile_commands(lessons);
    const Progress progress = load_progress();
    const Lesson* current = nullptr;
    for (const Lesson& lesson : lessons) {
        if (is_solved(progress, lesson, apis)) continue;
        current = &lesson;
        if (!nothing_to_solve(lesson)) break;
        const int status = present(lesson, apis);
        if (status == kWrongCall) {
            throw Error(
                fmt::format("the set-up is not ready. {0} doctor says how to mend it; to go on "
                            "with one API: {0} --api cuda, or --api opencl",
                            own_name()));
        }
        if (status != kRight) break;
        current = nullptr;
    }
    if (current == nullptr) {
        print_progress_bar(lessons, apis);
        say("Every lesson is solved.\n", Style::Good);
        return kRight;
    }
    if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0)
        return watch(lessons, *current, apis, key_commands());

    if (!nothing_to_solve(*current)) present(*current, apis);
    print_progress_bar(lessons, apis);
    say(wrap(fmt::format("After an edit, run {0} check {1}. If you are stuck: {0} hint {1}. In a "
                         "terminal, {0} checks each time that you save.",
                         own_name(), current->number()),
             page_width()));
    return kRight;
}

}  // namespace tool
