#include "sim/engine/block_order.hpp"

#include <algorithm>
#include <set>

namespace sim {
namespace {

/// The corners first, then the middles of the edges and faces, then an even spread.
std::vector<std::uint64_t> sample_blocks(Dim3 grid, std::uint64_t total, std::uint64_t count) {
    std::vector<std::uint64_t> sample;
    std::set<std::uint64_t> chosen;
    const auto choose = [&](std::uint64_t block) {
        if (sample.size() < count && chosen.insert(block).second) sample.push_back(block);
    };
    choose(total - 1);
    for (const unsigned places : {2, 3}) {
        for (unsigned code = 0; code < places * places * places; ++code) {
            const Dim3 place = Dim3{places, places, places}.cell(code);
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

}  // namespace

BlockOrder::BlockOrder(Dim3 grid, std::uint64_t most) : total_(grid.volume()) {
    if (most != 0 && most < total_) sample_ = sample_blocks(grid, total_, most);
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
    return has_the_rest_ ? lowest() : kNone;
}

std::uint64_t BlockOrder::lowest() {
    while (lowest_ < total_) {
        const std::uint64_t block = lowest_++;
        const bool started =
            sample_.empty() ? shuffled(total_ - 1 - block) < position_
                            : std::count(sample_.data(), sample_.data() + position_, block) != 0;
        if (!started) return block;
    }
    return kNone;
}

}  // namespace sim
