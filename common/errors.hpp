/// @file
/// Grading: the three ways in which a lesson's program stops early, each with its exit status.
#pragma once

#include <stdexcept>

/// The helpers that every lesson links.
namespace workbook {

/// The learner's code is wrong. Exit status 1.
struct WrongAnswer : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The command line is wrong. Exit status 2.
struct BadCall : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// This machine cannot run the lesson, so nothing was checked. Exit status 77, a skip to CTest.
struct NotRun : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace workbook
