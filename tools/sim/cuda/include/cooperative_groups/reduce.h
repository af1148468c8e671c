// Reductions and scans over the lanes of a group.
#ifndef CUDASIM_COOPERATIVE_GROUPS_REDUCE_H
#define CUDASIM_COOPERATIVE_GROUPS_REDUCE_H

#include <cooperative_groups.h>

namespace cooperative_groups {

#define CUDASIM_OPERATION(name, result)                              \
    template <class T>                                               \
    struct name {                                                    \
        CUDASIM_PURE T operator()(T a, T b) const { return result; } \
    };
CUDASIM_OPERATION(plus, a + b)
CUDASIM_OPERATION(less, b < a ? b : a)
CUDASIM_OPERATION(greater, a < b ? b : a)
CUDASIM_OPERATION(bit_and, (a & b))
CUDASIM_OPERATION(bit_or, a | b)
CUDASIM_OPERATION(bit_xor, a ^ b)
#undef CUDASIM_OPERATION

template <class T, class Operation = plus<T>>
CUDASIM_PURE T inclusive_scan(const coalesced_group& group, T value, Operation combine = {}) {
    for (unsigned step = 1; step < group.size(); step *= 2) {
        const T before = group.shfl_up(value, step);
        if (group.thread_rank() >= step) value = combine(before, value);
    }
    return value;
}

template <class T, class Operation = plus<T>>
CUDASIM_PURE T exclusive_scan(const coalesced_group& group, T value, Operation combine = {}) {
    const T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() == 0 ? T{} : before;
}

template <class T, class Operation>
CUDASIM_PURE T reduce(const coalesced_group& group, T value, Operation combine) {
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

template <unsigned Size, class T, class Operation = plus<T>>
CUDASIM_PURE T inclusive_scan(const detail::WideTile<Size>& tile, T value, Operation combine = {}) {
    value = inclusive_scan(coalesced_group(~0U), value, combine);
    return tile.share(value, detail::lane() == 31, [&](const T* totals) {
        for (unsigned warp = tile.thread_rank() / 32; warp-- > 0;)
            value = combine(totals[warp], value);
        return value;
    });
}

template <unsigned Size, class T, class Operation = plus<T>>
CUDASIM_PURE T exclusive_scan(const detail::WideTile<Size>& tile, T value, Operation combine = {}) {
    value = inclusive_scan(tile, value, combine);
    const T before = coalesced_group(~0U).shfl_up(value, 1);
    return tile.share(value, detail::lane() == 31, [&](const T* totals) {
        const unsigned rank = tile.thread_rank();
        return rank % 32 != 0 ? before : rank == 0 ? T{} : totals[rank / 32 - 1];
    });
}

template <unsigned Size, class T, class Operation>
CUDASIM_PURE T reduce(const detail::WideTile<Size>& tile, T value, Operation combine) {
    return tile.shfl(inclusive_scan(tile, value, combine), Size - 1);
}

}  // namespace cooperative_groups

#endif
