#include "sim/checks/progress.hpp"

#include <chrono>
#include <cstdio>

#include "sim/checks/reporting.hpp"

namespace sim {
namespace {

using Progress = findings::Settings::Progress;

constinit std::chrono::steady_clock::time_point progress_is_due;

}  // namespace

void start_progress() {
    if (settings().progress != Progress::None)
        progress_is_due = std::chrono::steady_clock::now() + std::chrono::seconds(1);
}

void show_progress(const Launch& launch) {
    if (settings().progress == Progress::None || std::chrono::steady_clock::now() < progress_is_due)
        return;
    start_progress();
    const std::uint64_t all = launch.grid.volume();
    const std::uint64_t planned = launch.runs_all_blocks ? all : std::min(launch.sample_size, all);
    const Message line = say::kProgress({{"kernel", launch.name},
                                         {"count", std::min(planned, launch.started.size())},
                                         {"total", planned}});
    if (settings().progress == Progress::Records) return writer().set_progress(worded(line));
    std::fprintf(stderr, "%s\n", worded(line).c_str());
}

}  // namespace sim
