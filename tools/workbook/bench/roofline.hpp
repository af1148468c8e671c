#pragma once

#include <optional>
#include <string>

#include "workbook/bench/results.hpp"

namespace tool {

/// The device's two limits as an SVG picture, with a mark for each step of the main sizes. Nothing
/// if no ladder has a place on the roofline.
std::optional<std::string> roofline_chart(const BenchResult& result);

}  // namespace tool
