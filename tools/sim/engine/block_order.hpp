// The order in which blocks start: always the same, and never ascending, so that a program which
// counts on block 0 going first gets a wrong answer here too.
#pragma once

#include "sim/engine/launch.hpp"

namespace sim {

class BlockOrder {
public:
    static constexpr std::uint64_t kNone = -1;

    /// If `most` is not 0, only a sample of that many runs.
    BlockOrder(Dim3 grid, std::uint64_t most);

    std::uint64_t next();
    /// The lowest block that has not started. That is the one a GPU would have started, so it is
    /// the one that a spinning thread may rightly wait for.
    std::uint64_t lowest();
    /// Once the sample has started, makes next() go on with all other blocks, lowest first.
    void add_the_rest() { has_the_rest_ = true; }

private:
    std::uint64_t shuffled(std::uint64_t position) const;

    std::uint64_t total_;
    std::uint64_t position_ = 0;
    std::uint64_t lowest_ = 0;  ///< All below it have started.
    std::vector<std::uint64_t> sample_;
    bool has_the_rest_ = false;
};

}  // namespace sim
