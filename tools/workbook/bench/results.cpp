#include "workbook/bench/results.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tool {
namespace {

// Three digits, but no exponent.
std::string figure(double value) {
    return fmt::format("{:.{}f}", value, value >= 100 ? 0 : value >= 10 ? 1 : 2);
}

}  // namespace

Status BenchResult::status() const {
    const auto has_wrong_step = [](const TimedLadder& ladder) {
        return std::any_of(ladder.steps.begin(), ladder.steps.end(),
                           [](const TimedStep& step) { return !step.wrong.empty(); });
    };
    if (!problems.empty() || std::any_of(ladders.begin(), ladders.end(), has_wrong_step))
        return Status::Failed;
    return not_run.empty() ? Status::Passed : Status::NotRun;
}

void compare_twins(BenchResult& opencl, const BenchResult& cuda) {
    if (cuda.device.empty() || !opencl.device.starts_with(cuda.device + " (")) return;
    // NVIDIA's OpenCL tells only of the small caches nearest to the cores.
    opencl.cache_bytes = std::max(opencl.cache_bytes, cuda.cache_bytes);
    for (TimedLadder& ladder : opencl.ladders) {
        for (const TimedLadder& twins : cuda.ladders) {
            if (twins.name != ladder.name || twins.size != ladder.size) continue;
            for (TimedStep& step : ladder.steps) {
                for (const TimedStep& twin : twins.steps) {
                    if (twin.name == step.name && twin.wrong.empty() && step.wrong.empty())
                        step.of_cuda = twin.seconds / step.seconds;
                }
            }
        }
    }
}

std::string time_text(double seconds) {
    if (seconds >= 1) return figure(seconds) + " s";
    return seconds >= 1e-3 ? figure(seconds * 1e3) + " ms" : figure(seconds * 1e6) + " us";
}

std::string rate_text(double rate, bool arithmetic) {
    if (!arithmetic) return figure(rate / 1e9) + " GB/s";
    return rate >= 1e12 ? figure(rate / 1e12) + " TFLOP/s" : figure(rate / 1e9) + " GFLOP/s";
}

}  // namespace tool
