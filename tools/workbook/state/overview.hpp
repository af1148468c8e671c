// The pieces that tell a learner where they are.
#pragma once

#include "workbook/lessons/lesson.hpp"

namespace tool {

/// The title, the task, and the files to read and edit.
void print_task(const Lesson& lesson, const Apis& apis);

void print_progress_bar(const Lessons& lessons, const Apis& apis);

/// Whether the lesson has no gaps, so that it only needs running.
bool nothing_to_solve(const Lesson& lesson);

}  // namespace tool
