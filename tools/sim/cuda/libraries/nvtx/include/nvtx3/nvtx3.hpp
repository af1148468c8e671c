// NVTX for C++. As in nvToolsExt.h, the marks do nothing.
#ifndef CUDASIM_NVTX3_HPP
#define CUDASIM_NVTX3_HPP

#include "nvToolsExt.h"

namespace nvtx3 {

/// Stands for a range or an attribute, and is made from anything.
struct Ignored {
    template <class... Anything>
    Ignored(const Anything&... /*values*/) {}
};

using scoped_range = Ignored;
using unique_range = Ignored;
using range_handle = Ignored;
using event_attributes = Ignored;
using message = Ignored;
using color = Ignored;
using rgb = Ignored;
using argb = Ignored;
using category = Ignored;
using payload = Ignored;
template <class Domain = void>
using scoped_range_in = Ignored;

template <class... Anything>
void mark(const Anything&... /*values*/) {}
template <class... Anything>
range_handle start_range(const Anything&... /*values*/) {
    return {};
}
inline void end_range(const range_handle& /*range*/) {}

}  // namespace nvtx3

#define NVTX3_FUNC_RANGE() (void)0
#define NVTX3_FUNC_RANGE_IN(Domain) (void)0

#endif
