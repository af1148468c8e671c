// Cooperative groups' tiles of several warps. They meet, and pass values, through shared memory.
// cooperative_groups.h includes this.
#pragma once

namespace cooperative_groups {

/// On a GPU before compute capability 8.0, the room that such tiles need.
template <unsigned kMostThreads = 1024>
struct block_tile_memory {};

template <unsigned kMostThreads>
CUDASIM_PURE thread_block this_thread_block(block_tile_memory<kMostThreads>&) {
    return {};
}

namespace detail {

struct TileRoom {
    unsigned arrivals[4][32];  ///< By a tile's size, and by its first warp.
    char values[32][32];       ///< By warp.
};

CUDASIM_PURE TileRoom& tile_room() {
    static TileRoom& room =
        cudasim::shared_variable<TileRoom>(cudasim::Storage::Shared, "the tiles' shared memory");
    return room;
}

template <unsigned Size>
class WideTile {
public:
    /// As on a GPU, all threads of the parent must make their tiles together.
    template <class Parent>
    CUDASIM_PURE static void prepare(const Parent& parent) {
        parent.sync();
        if (thread_rank() == 0) atomicExch(arrivals(), 0);
        parent.sync();
    }

    CUDASIM_PURE WideTile(unsigned rank, unsigned count) : meta_rank_(rank), meta_size_(count) {}

    CUDASIM_PURE static constexpr unsigned num_threads() { return Size; }
    CUDASIM_PURE static constexpr unsigned size() { return Size; }
    CUDASIM_PURE static unsigned thread_rank() { return rank_in_block() % Size; }
    CUDASIM_PURE unsigned meta_group_rank() const { return meta_rank_; }
    CUDASIM_PURE unsigned meta_group_size() const { return meta_size_; }

    CUDASIM_PURE void sync() const {
        if (block_size() <= Size) return __syncthreads();
        __syncwarp();
        if (lane() == 0) {
            __threadfence_block();
            const unsigned all = (atomicAdd(arrivals(), 1) / kWarps + 1) * kWarps;
            while (atomicAdd(arrivals(), 0) < all) continue;
            __threadfence_block();
        }
        __syncwarp();
    }

    template <class T>
    CUDASIM_PURE T shfl(T value, unsigned rank) const {
        rank %= Size;
        return share(value, thread_rank() == rank, [&](const T* all) { return all[rank / 32]; });
    }
    CUDASIM_PURE int any(int predicate) const {
        return share(__any_sync(~0U, predicate), lane() == 0, [](const int* votes) {
            int result = 0;
            for (unsigned warp = 0; warp < kWarps; ++warp) result |= votes[warp];
            return result;
        });
    }
    CUDASIM_PURE int all(int predicate) const { return !any(!predicate); }

    /// Some threads, at most one of a warp, give a value. `choose` gets those by the warp.
    template <class T, class Choose>
    T share(T value, bool gives, const Choose& choose) const {
        static_assert(sizeof(T) <= sizeof TileRoom::values[0], "a tile passes at most 32 bytes");
        T* const values = reinterpret_cast<T*>(tile_room().values[first_warp()]);
        if (gives) values[thread_rank() / 32] = value;
        sync();
        const T result = choose(values);
        sync();
        return result;
    }

private:
    static constexpr unsigned kWarps = Size / 32;
    CUDASIM_PURE static unsigned first_warp() { return rank_in_block() / Size * kWarps; }
    CUDASIM_PURE static unsigned* arrivals() {
        return &tile_room().arrivals[__builtin_ctz(Size / 64)][first_warp()];
    }

    unsigned meta_rank_, meta_size_;
};

}  // namespace detail
}  // namespace cooperative_groups
