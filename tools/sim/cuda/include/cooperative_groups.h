// Cooperative groups: the grid, a block, tiles of a warp, and the lanes that are active together.
#ifndef CUDASIM_COOPERATIVE_GROUPS_H
#define CUDASIM_COOPERATIVE_GROUPS_H

#include <cuda_runtime.h>

namespace cooperative_groups {
namespace detail {
CUDASIM_PURE unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
CUDASIM_PURE unsigned rank_in_block() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
CUDASIM_PURE unsigned lane() { return rank_in_block() % 32; }

/// The lanes of the aligned run of `size` that this thread is in.
CUDASIM_PURE unsigned tile_lanes(unsigned size) {
    const unsigned in_warp = block_size() - rank_in_block() / 32 * 32;
    const unsigned present = in_warp >= 32 ? ~0u : (1u << in_warp) - 1;
    return present & (size >= 32 ? ~0u : ((1u << size) - 1) << lane() / size * size);
}
}  // namespace detail

/// A block, or some lanes of one warp.
class thread_group {
public:
    CUDASIM_PURE explicit thread_group(unsigned lanes) : lanes_(lanes) {}

    CUDASIM_PURE void sync() const { lanes_ != 0 ? __syncwarp(lanes_) : __syncthreads(); }
    CUDASIM_PURE unsigned num_threads() const {
        return lanes_ != 0 ? __builtin_popcount(lanes_) : detail::block_size();
    }
    CUDASIM_PURE unsigned size() const { return num_threads(); }
    CUDASIM_PURE unsigned thread_rank() const {
        if (lanes_ == 0) return detail::rank_in_block();
        return __builtin_popcount(lanes_ & ((1u << detail::lane()) - 1));
    }
    CUDASIM_PURE unsigned lanes() const { return lanes_; }

protected:
    unsigned lanes_;  ///< 0 for the whole block.
};

class thread_block : public thread_group {
public:
    CUDASIM_PURE thread_block() : thread_group(0) {}

    CUDASIM_PURE static dim3 group_index() { return blockIdx; }
    CUDASIM_PURE static dim3 thread_index() { return threadIdx; }
    CUDASIM_PURE static dim3 dim_threads() { return blockDim; }
    CUDASIM_PURE static dim3 group_dim() { return blockDim; }
};

class grid_group {
public:
    using Count = unsigned long long;

    CUDASIM_PURE bool is_valid() const { return cudasim::is_cooperative_launch(); }
    CUDASIM_PURE void sync() const { cudasim::sync_grid(); }
    CUDASIM_PURE static Count num_blocks() { return Count(gridDim.x) * gridDim.y * gridDim.z; }
    CUDASIM_PURE static Count block_rank() {
        return blockIdx.x + gridDim.x * (blockIdx.y + Count(gridDim.y) * blockIdx.z);
    }
    CUDASIM_PURE static Count num_threads() { return num_blocks() * detail::block_size(); }
    CUDASIM_PURE static Count size() { return num_threads(); }
    CUDASIM_PURE static Count thread_rank() {
        return block_rank() * detail::block_size() + detail::rank_in_block();
    }
    CUDASIM_PURE static dim3 dim_blocks() { return gridDim; }
    CUDASIM_PURE static dim3 group_dim() { return gridDim; }
    CUDASIM_PURE static dim3 block_index() { return blockIdx; }
};

/// Lanes of one warp. Shuffles and votes number them by their rank in the group.
class coalesced_group : public thread_group {
public:
    CUDASIM_PURE explicit coalesced_group(unsigned lanes, unsigned rank = 0, unsigned count = 1)
        : thread_group(lanes), meta_rank_(rank), meta_size_(count) {}

    CUDASIM_PURE unsigned meta_group_rank() const { return meta_rank_; }
    CUDASIM_PURE unsigned meta_group_size() const { return meta_size_; }

    template <class T>
    CUDASIM_PURE T shfl(T value, unsigned rank) const {
        unsigned rest = lanes_;
        for (rank %= size(); rank > 0; --rank) rest &= rest - 1;
        return cudasim::shuffle_value(cudasim::Shuffle::Index, lanes_, value, __builtin_ctz(rest),
                                      32);
    }
    template <class T>
    CUDASIM_PURE T shfl_down(T value, unsigned delta) const {
        return shfl(value, thread_rank() + (thread_rank() + delta < size() ? delta : 0));
    }
    template <class T>
    CUDASIM_PURE T shfl_up(T value, unsigned delta) const {
        return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
    }
    template <class T>
    CUDASIM_PURE T shfl_xor(T value, unsigned bits) const {
        return shfl(value, thread_rank() ^ ((thread_rank() ^ bits) < size() ? bits : 0));
    }

    CUDASIM_PURE int any(int predicate) const { return __any_sync(lanes_, predicate); }
    CUDASIM_PURE int all(int predicate) const { return __all_sync(lanes_, predicate); }
    CUDASIM_PURE unsigned ballot(int predicate) const {
        return ranks(__ballot_sync(lanes_, predicate));
    }
    template <class T>
    CUDASIM_PURE unsigned match_any(T value) const {
        return ranks(__match_any_sync(lanes_, value));
    }
    template <class T>
    CUDASIM_PURE unsigned match_all(T value, int& same) const {
        bool all_same = false;
        const unsigned matching = cudasim::match(lanes_, value, all_same);
        same = all_same;
        return all_same ? ranks(matching) : 0;
    }

private:
    /// Turns a bit for each lane into a bit for each rank.
    CUDASIM_PURE unsigned ranks(unsigned bits) const {
        unsigned result = 0;
        for (unsigned rest = lanes_, rank = 0; rest != 0; rest &= rest - 1, ++rank) {
            result |= (bits >> __builtin_ctz(rest) & 1) << rank;
        }
        return result;
    }

    unsigned meta_rank_, meta_size_;
};

}  // namespace cooperative_groups

#include "cudasim/wide_tile.h"

namespace cooperative_groups {
namespace detail {

template <unsigned Size>
class NarrowTile : public coalesced_group {
public:
    CUDASIM_PURE NarrowTile(unsigned rank, unsigned count)
        : coalesced_group(tile_lanes(Size), rank, count) {}

    CUDASIM_PURE static constexpr unsigned num_threads() { return Size; }
    CUDASIM_PURE static constexpr unsigned size() { return Size; }
};

template <unsigned Size>
using Tile = std::conditional_t<(Size > 32), WideTile<Size>, NarrowTile<Size>>;

}  // namespace detail

template <unsigned Size, class Parent = void>
class thread_block_tile : public detail::Tile<Size> {
    static_assert(Size <= 512 && (Size & (Size - 1)) == 0,
                  "a tile's size must be a power of two, and at most 512");

public:
    CUDASIM_PURE thread_block_tile(unsigned rank, unsigned count)
        : detail::Tile<Size>(rank, count) {}
    template <class Other>
    CUDASIM_PURE thread_block_tile(const thread_block_tile<Size, Other>& tile)
        : detail::Tile<Size>(tile) {}
};

CUDASIM_PURE thread_block this_thread_block() { return {}; }
CUDASIM_PURE grid_group this_grid() { return {}; }
CUDASIM_PURE thread_block_tile<1> this_thread() { return {0, 1}; }
CUDASIM_PURE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <unsigned Size, class Parent>
CUDASIM_PURE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    if constexpr (Size > 32) detail::WideTile<Size>::prepare(parent);
    return {parent.thread_rank() / Size, (parent.size() + Size - 1) / Size};
}

CUDASIM_PURE coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
    const unsigned tile = parent.thread_rank() / size;
    unsigned lanes = parent.lanes() == 0 ? detail::tile_lanes(size) : 0;
    for (unsigned rest = parent.lanes(), rank = 0; rest != 0; rest &= rest - 1, ++rank) {
        if (rank / size == tile) lanes |= rest & -rest;
    }
    return coalesced_group(lanes, tile, (parent.size() + size - 1) / size);
}

template <class Label>
CUDASIM_PURE coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
    return coalesced_group(__match_any_sync(parent.lanes(), (unsigned long long)label));
}

CUDASIM_PURE coalesced_group binary_partition(const coalesced_group& parent, bool side) {
    return coalesced_group(__match_any_sync(parent.lanes(), int(side)), side, 2);
}

template <class Group>
CUDASIM_PURE void sync(const Group& group) {
    group.sync();
}

}  // namespace cooperative_groups

#endif
