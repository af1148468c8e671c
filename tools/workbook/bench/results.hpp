// What a benchmark measured. docs/commands.md describes the JSON form.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "workbook/check/verdict.hpp"

namespace tool {

struct TimedStep {
    std::string name;
    double seconds = 0;  ///< The median for one call.
    double low = 0;      ///< The first quartile.
    double high = 0;     ///< The third.
    int rounds = 0;
    std::string wrong = {};  ///< If not empty, why the step was not timed.
    /// Its speed as a share of the same CUDA step's, if that ran on the same GPU.
    std::optional<double> of_cuda = {};
};

/// Where a job lies on the roofline.
struct RooflinePlace {
    double intensity;  ///< Operations for each byte that any method must move.
    double bytes_per_second;
};

struct TimedLadder {
    std::string name;
    std::string size;
    bool arithmetic = false;     ///< Whether the next two count operations, rather than bytes.
    double amount = 0;           ///< For one call. 0 if the job is too small to meet either limit.
    double limit = 0;            ///< What the device can do in a second.
    std::string scale = "main";  ///< Or "small" or "awkward": see bench/harness/bench.hpp.
    TimedStep peer = {};
    std::vector<TimedStep> steps = {};
    std::optional<RooflinePlace> roofline = {};

    bool is_main() const { return scale == "main"; }
    double rate(const TimedStep& step) const { return amount / step.seconds; }
    double of_peer(const TimedStep& step) const { return peer.seconds / step.seconds; }
};

/// One lesson in one API.
struct BenchResult {
    std::string lesson;
    Api api = Api::Cuda;
    std::string device = {};
    bool cpu = false;
    double cache_bytes = 0;
    std::vector<TimedLadder> ladders = {};
    std::vector<Problem> problems = {};  ///< What stopped it, if the answer is to blame.
    std::string not_run = {};            ///< What stopped it otherwise.

    Status status() const;
};

/// Takes in one line of a benchmark's output, and returns what it is doing now, if the line says.
std::optional<std::string> read_record(const std::string& line, BenchResult& result);

/// If both ran on one GPU, fills in TimedStep::of_cuda.
void compare_twins(BenchResult& opencl, const BenchResult& cuda);

/// Such as "347 us".
std::string time_text(double seconds);
/// Such as "3095 GB/s".
std::string rate_text(double rate, bool arithmetic);

std::string bench_json(const std::vector<BenchResult>& results, bool mine);

}  // namespace tool
