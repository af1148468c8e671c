// The order in which blocks start: always the same, and never ascending, so that a program which
// counts on block 0 going first gets a wrong answer here too.
#pragma once

#include "cudasim/vector_types.h"
#include "sim/cuda/runtime/core/mode.hpp"

namespace cudasim {

uint3 unflatten(std::uint64_t linear, dim3 shape);

class BlockOrder {
public:
    static constexpr std::uint64_t none = -1;

    /// Under --max-blocks only a sample runs, unless `whole` is set.
    BlockOrder(dim3 grid, bool whole);

    std::uint64_t next();
    /// The lowest block that has not started. That is the one a GPU would have started, so it is
    /// the one that a spinning thread may rightly wait for.
    std::uint64_t lowest();

    void show_progress(const char* kernel);

private:
    std::uint64_t shuffled(std::uint64_t position) const;

    std::uint64_t total_;
    std::uint64_t position_ = 0;
    std::uint64_t lowest_ = 0;  ///< All below it have started.
    std::vector<std::uint64_t> sample_;
    double shown_at_ = 0;
};

}  // namespace cudasim
