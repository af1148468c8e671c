// D = A * B + C, with the bits that an H100's tensor cores give.
#pragma once

#include "sim/cuda/libraries/ptx/fragments.hpp"
#include "sim/cuda/libraries/ptx/lane.hpp"

namespace cudasim::ptx {

struct Product {
    unsigned char m, n, k;
    Number d, a, b, c;
    bool saturates;  ///< For integers.

    const Layout& layout(Role role, Number number) const {
        return layout_of({role, number, m, n, k});
    }
};

/// All lanes call it, each with its own fragments.
void multiply_fragments(const Lane& lane, const Product& product, void* d, const void* a,
                        const void* b, const void* c);

}  // namespace cudasim::ptx
