#include "sim/cuda/runtime/core/block_order.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <set>

#include "sim/cuda/runtime/report/reporting.hpp"

namespace cudasim {
namespace {

/// The corners first, then the middles of the edges and faces, then an even spread.
std::vector<std::uint64_t> sample_blocks(dim3 grid, std::uint64_t total, std::uint64_t count) {
    std::vector<std::uint64_t> sample;
    std::set<std::uint64_t> chosen;
    const auto choose = [&](std::uint64_t block) {
        if (sample.size() < count && chosen.insert(block).second) sample.push_back(block);
    };
    choose(total - 1);
    for (const unsigned places : {2, 3}) {
        for (unsigned code = 0; code < places * places * places; ++code) {
            const uint3 place = unflatten(code, {places, places, places});
            const auto along = [](unsigned where, unsigned size) -> std::uint64_t {
                return where == 0 ? 0 : where == 1 ? size - 1 : size / 2;
            };
            choose(along(place.x, grid.x) +
                   grid.x * (along(place.y, grid.y) + grid.y * along(place.z, grid.z)));
        }
    }
    for (std::uint64_t step = 1; step < count; ++step) choose(total - 1 - total / count * step);
    for (std::uint64_t block = 0; sample.size() < count; ++block) choose(block);
    return sample;
}

double seconds_now() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace

uint3 unflatten(std::uint64_t linear, dim3 shape) {
    return {static_cast<unsigned>(linear % shape.x),
            static_cast<unsigned>(linear / shape.x % shape.y),
            static_cast<unsigned>(linear / shape.x / shape.y)};
}

BlockOrder::BlockOrder(dim3 grid, bool whole) : total_(std::uint64_t{grid.x} * grid.y * grid.z) {
    const std::uint64_t most = settings().max_blocks;
    if (!whole && most != 0 && most < total_) sample_ = sample_blocks(grid, total_, most);
    if (settings().progress) shown_at_ = seconds_now();
}

/// Swaps positions among neighbours. It is its own inverse.
std::uint64_t BlockOrder::shuffled(std::uint64_t position) const {
    if ((position | 7) < total_) return position ^ 5;
    return (position | 1) < total_ && total_ > 2 ? position ^ 1 : position;
}

std::uint64_t BlockOrder::next() {
    while (position_ < (sample_.empty() ? total_ : sample_.size())) {
        const std::uint64_t block =
            sample_.empty() ? total_ - 1 - shuffled(position_) : sample_[position_];
        ++position_;
        if (block >= lowest_) return block;
    }
    return none;
}

std::uint64_t BlockOrder::lowest() {
    while (lowest_ < total_) {
        const std::uint64_t block = lowest_++;
        const bool started =
            sample_.empty() ? shuffled(total_ - 1 - block) < position_
                            : std::count(sample_.data(), sample_.data() + position_, block) != 0;
        if (!started) return block;
    }
    return none;
}

void BlockOrder::show_progress(const char* kernel) {
    if (!settings().progress || seconds_now() < shown_at_ + 1) return;
    shown_at_ = seconds_now();
    const std::uint64_t planned = sample_.empty() ? total_ : sample_.size();
    std::fprintf(stderr, "progress: %s, %lu of %lu blocks\n", kernel,
                 std::min(planned, position_ + lowest_), planned);
}

}  // namespace cudasim
