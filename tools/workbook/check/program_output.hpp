// What a lesson's program printed for people.
#pragma once

#include <optional>
#include <string>

#include "workbook/check/checked_run.hpp"

namespace tool {

/// A lesson's standard error, without the words that go with its records.
std::string notes_of(const CheckedRun& run);

/// The first line of `expected` that `output` lacks. Other lines may come between, so that a
/// learner's own printf does no harm.
std::optional<std::string> first_missing_line(const std::string& output,
                                              const std::string& expected, bool any_order);

}  // namespace tool
