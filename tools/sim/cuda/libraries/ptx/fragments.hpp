// Which elements of a matrix each lane of a warp holds.
#pragma once

#include <array>

#include "cudasim/ptx/matrices.h"
#include "sim/engine/launch.hpp"

namespace cudasim::ptx {

constexpr unsigned bytes_of(Number number) {
    constexpr unsigned kBytes[] = {2, 2, 4, 4, 8, 1, 1, 4};
    return kBytes[static_cast<int>(number)];
}

/// The most elements, and bytes, that a matrix of one operation has.
constexpr unsigned kMostElements = 32 * 16;
constexpr unsigned kMostMatrixBytes = 1024;

/// A matrix is cut into tiles of 8 lines, which are its rows or its columns. Four lanes share a
/// line of a tile, and each holds a run of neighbouring elements.
struct Layout {
    unsigned rows, columns, element_bytes;
    unsigned run;
    bool lines_are_rows;
    unsigned count;  ///< Of a lane's elements.
    /// By lane and element, the index in a matrix with no gaps: in the order of columns, and of rows.
    std::uint16_t places[2][sim::kWarpSize][16];

    unsigned fragment_bytes() const { return count * element_bytes; }
};

const Layout& layout_of(FragmentType type);

using Fragments = std::array<void*, sim::kWarpSize>;
/// These move all elements between the lanes' fragments and a matrix with no gaps.
void gather(const Layout& layout, const Fragments& fragments, void* matrix, bool by_rows = true);
void scatter(const Layout& layout, const void* matrix, const Fragments& fragments,
             bool by_rows = true);

}  // namespace cudasim::ptx
