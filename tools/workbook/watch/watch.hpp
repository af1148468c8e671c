// The loop that checks a lesson at each save.
#pragma once

#include <functional>

#include "workbook/lessons/lesson.hpp"

namespace tool {

/// The commands that keys run.
struct KeyCommands {
    std::function<void(const Lesson&)> hint;
    std::function<void(const Lesson&, const Apis&)> diff;
    std::function<void(const Lesson&, const Apis&)> trace;
    std::function<void(const Lessons&, const Apis&)> list;
    std::function<void(const Lesson&, const Apis&)> reset;
    std::function<void(const Lesson&)> undo;
};

/// Checks `lesson` at each save, and obeys the keys, until the learner quits.
int watch(const Lessons& lessons, const Lesson& lesson, const Apis& apis,
          const KeyCommands& commands);

}  // namespace tool
