// Reads what bench/harness/bench.cpp prints.
#include <cstdlib>

#include "workbook/bench/results.hpp"

namespace tool {

std::optional<std::string> read_record(const std::string& line, BenchResult& result) {
    if (!line.starts_with("@bench\t")) return std::nullopt;
    Strings fields = split(printable(line), '\t');
    fields.resize(8);
    const auto number = [&fields](int i) { return std::strtod(fields[i].c_str(), nullptr); };
    const std::string& kind = fields[1];
    const std::string& name = fields[2];
    if (kind == "doing") return name;
    if (kind == "device") {
        result.device = name;
        result.cpu = fields[3] == "cpu";
        result.cache_bytes = number(4);
    } else if (kind == "ladder") {
        result.ladders.push_back(
            {name, fields[3], fields[4] == "arithmetic", number(5), number(6)});
        if (!fields[7].empty()) result.ladders.back().scale = fields[7];
    } else if (!result.ladders.empty()) {
        TimedLadder& ladder = result.ladders.back();
        const TimedStep step{name, number(3), number(4), number(5), static_cast<int>(number(6))};
        if (kind == "roofline") ladder.roofline = {number(2), number(3)};
        if (kind == "peer") ladder.peer = step;
        if (kind == "step") ladder.steps.push_back(step);
        if (kind == "wrong") ladder.steps.push_back({.name = name, .wrong = fields[3]});
    }
    return std::nullopt;
}

}  // namespace tool
