#pragma once

#include "workbook/lessons/lesson.hpp"

namespace tool {

/// Writes compile_commands.json, from which editors get completion in the exercises. One that the
/// learner put there is left alone.
void write_compile_commands(const Lessons& lessons);

}  // namespace tool
