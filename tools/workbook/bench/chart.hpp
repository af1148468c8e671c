#pragma once

#include <string>
#include <vector>

#include "workbook/bench/results.hpp"

namespace tool {

/// An SVG text in one of the charts' styles. `y` is its baseline.
std::string label_at(const char* style, double x, double y, const std::string& words);

/// An SVG file with these shapes, which end at `bottom`, in the style of the charts.
std::string chart_page(const std::string& title, const std::string& shapes, int bottom);

/// One lesson's ladders as an SVG bar chart, with the APIs side by side. Each result has a ladder.
std::string bench_chart(const std::vector<BenchResult>& results);

}  // namespace tool
