// Which launch, and which of its blocks, a trace draws.
#pragma once

#include "workbook/trace/subject.hpp"

namespace tool {

struct TraceOptions {
    fs::path output = {};  ///< If empty, the page gets a name of its own and is opened.
    std::optional<std::uint64_t> launch = {};  ///< From 1.
    std::vector<std::uint64_t> block = {};     ///< Up to three coordinates.
};

struct Choice {
    std::uint64_t launch = 0;           ///< From 1. 0 if the program made none.
    std::vector<std::uint64_t> blocks;  ///< Counted through the grid. The page opens on the first.
    bool is_block_given = false;
};

/// What the options ask for, or else the most telling. Throws Error if there is no such thing.
Choice choose_what_to_draw(const Subject& subject, const TraceOptions& options);

}  // namespace tool
