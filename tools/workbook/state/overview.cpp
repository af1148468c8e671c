#include "workbook/state/overview.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/source_text.hpp"
#include "workbook/base/console.hpp"
#include "workbook/state/progress.hpp"

namespace tool {

void print_task(const Lesson& lesson, const Apis& apis) {
    say(fmt::format("Lesson {}: {}\n", lesson.number(), lesson.title), Style::Heading);
    say(wrap(lesson.task, page_width()));
    say(fmt::format("Read {}\n", (lesson.folder() / "README.md").string()));
    if (!nothing_to_solve(lesson)) {
        for (const Api api : apis) {
            say(fmt::format("Edit {}\n",
                            (lesson.folder() / join(lesson.files(api), " and ")).string()));
        }
    }
    say("\n");
}

void print_progress_bar(const Lessons& lessons, const Apis& apis) {
    const Progress progress = load_progress();
    const auto solved = static_cast<std::size_t>(
        std::count_if(lessons.begin(), lessons.end(),
                      [&](const Lesson& lesson) { return is_solved(progress, lesson, apis); }));
    const std::string tally = fmt::format("] {}/{} {}\n", solved, lessons.size(),
                                          apis.size() == 1 ? title_of(apis[0]) : "both");
    const std::size_t length = std::min<std::size_t>(44, page_width() - tally.size() - 1);
    const std::size_t filled = length * solved / lessons.size();
    say("[");
    say(std::string(filled, '#'), Style::Good);
    say(std::string(length - filled, '-') + tally);
}

bool nothing_to_solve(const Lesson& lesson) {
    return !contains(support::read_source(lesson.solution_folder() / lesson.files(Api::Cuda)[0]),
                     "// TODO:");
}

}  // namespace tool
