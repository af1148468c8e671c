// Builds an answer into the lesson's program.
#pragma once

#include <string>

#include "support/process.hpp"
#include "workbook/build/dependencies.hpp"
#include "workbook/build/toolchain.hpp"
#include "workbook/lessons/answer.hpp"

namespace tool {

struct Build {
    enum class Result { Built, AnswerRefused, LinkFailed, GivenCodeRefused, Unsupported, Killed };

    Result result = Result::Built;
    std::string messages = {};   ///< The compiler's. If it was built, the answer's warnings.
    Strings command = {};        ///< What starts the program.
    Dependencies included = {};  ///< What the answer includes, but for the given headers.
    /// Every file that went into it. Nothing if that is not known, as after a failure.
    std::optional<Dependencies> read = {};
};

/// The given code that calls an answer.
struct Harness {
    std::vector<fs::path> sources;
    /// These know no lesson, so they are compiled once for all.
    std::vector<fs::path> shared = {};
};

Build build_with(const Harness& harness, const Lesson& lesson, const Answer& answer,
                 const Toolchain& toolchain);

/// With the lesson's own `main.cpp`.
Build build_lesson(const Lesson& lesson, const Answer& answer, const Toolchain& toolchain);

/// What to say of a compiler that support::was_killed().
std::string killed_compiler(const support::Finished& compiler);

/// Stands for what a check depends on that no compiler lists: the lesson's demands and expected
/// output, which files `common/` has, and the files that could hide an included one.
std::string given_digest(const Lesson& lesson, const Answer& answer);

/// A decoded copy of a source, in the cache, that compilers take for the original.
fs::path staged_copy(const Source& source);

}  // namespace tool
