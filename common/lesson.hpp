/// @file
/// Grading: runs a lesson's checks. Standard output gets what is the same on every device, and
/// standard error the rest: the device's name, timings and failures.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/device.hpp"
#include "common/inputs.hpp"
#include "common/options.hpp"

namespace workbook {

/// One trial of an answer.
struct Case {
    int size;       ///< How many elements, or whatever the lesson counts.
    Random random;  ///< Seeded for this case alone, so that it can be run again alone.
};

/// The sizes to try. Slow devices get only the first of these groups.
struct Sizes {
    std::vector<int> small;        ///< The awkward ones, for every device.
    std::vector<int> medium = {};  ///< Not with `--checked`.
    std::vector<int> large = {};   ///< Only on a real GPU or CPU.
};

/// One function of an exercise. Parts are checked in turn.
struct Part {
    std::string name;                              ///< What `--part` takes.
    std::function<void(const Gpu&, Case&)> check;  ///< Throws WrongAnswer.
    std::string task;  ///< What the learner must do for this part. Shown when it fails.
    /// Prints a small worked example, if there is one, once the part has passed.
    std::function<void(const Gpu&)> example = {};
};

/// All that a lesson's `main.cpp` has to say.
struct Lesson {
    std::vector<Part> parts;  ///< In the order that the learner solves them.
    Sizes sizes;              ///< Every part is tried at each.
    /// Runs last, when all is right: for timings and pictures.
    std::function<void(const Gpu&, const Options&)> finale = {};
    std::vector<std::string> flags = {};  ///< The lesson's own flags, such as "--image".
};

/// Checks the lesson as the command line asks, and returns the exit status.
int run_lesson(int argc, char** argv, const Lesson& lesson);

/// Reads the command line and calls `body`. Prints what it throws, and returns the exit status.
int run_program(int argc, char** argv, const std::vector<std::string>& flags,
                const std::function<void(const Options&)>& body);

}  // namespace workbook
