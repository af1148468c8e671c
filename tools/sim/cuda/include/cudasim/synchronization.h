// Barriers, fences, and what the lanes of a warp do together.
#pragma once

#include "builtin.h"

namespace cudasim {
enum class Shuffle { Index, Up, Down, Xor };
using LaneValue = unsigned long long;

LaneValue shuffle(Shuffle kind, unsigned mask, LaneValue value, int argument, int width);
/// Gives each lane in the mask the values of all of them. Returns the lanes that took part.
unsigned gather(unsigned mask, LaneValue value, LaneValue* values);
void sync_grid();
bool is_cooperative_launch();

/// Lives as long as a loop that holds a barrier, and tells its turns apart.
class Turns {
public:
    Turns();
    Turns(const Turns&) = delete;
    ~Turns();
    void next();

private:
    unsigned long long outer_ = 0;
    unsigned long long count_ = 0;
};
}  // namespace cudasim

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the names are CUDA's.
void __syncthreads();
int __syncthreads_count(int predicate);
int __syncthreads_and(int predicate);
int __syncthreads_or(int predicate);
void __syncwarp(unsigned mask = 0xffffffff);
void __threadfence();
void __threadfence_block();
void __threadfence_system();
unsigned __activemask();
unsigned __ballot_sync(unsigned mask, int predicate);
int __all_sync(unsigned mask, int predicate);
int __any_sync(unsigned mask, int predicate);
int __uni_sync(unsigned mask, int predicate);
void __nanosleep(unsigned nanoseconds);
long long clock64();
[[noreturn]] void __trap();

namespace cudasim {

template <class T>
union Pieces {
    T value;
    LaneValue pieces[(sizeof(T) + 7) / 8];

    CUDASIM_PURE explicit Pieces(const T& whole) : pieces{} { value = whole; }
};

template <class T>
CUDASIM_PURE T shuffle_value(Shuffle kind, unsigned mask, T value, int argument, int width) {
    Pieces<T> split(value);
    for (LaneValue& piece : split.pieces) piece = shuffle(kind, mask, piece, argument, width);
    return split.value;
}

/// The lanes whose value has the same bits as this lane's. `all` is set if every lane's has.
template <class T>
CUDASIM_PURE unsigned match(unsigned mask, T value, bool& all) {
    const LaneValue mine = Pieces<T>(value).pieces[0];
    LaneValue values[32];
    const unsigned lanes = gather(mask, mine, values);
    unsigned same = 0;
    for (int lane = 0; lane < 32; ++lane) {
        if (lanes >> lane & 1 && values[lane] == mine) same |= 1u << lane;
    }
    all = same == lanes;
    return same;
}

}  // namespace cudasim

#define CUDASIM_SHUFFLE(name, kind, T, Argument)                                             \
    CUDASIM_PURE T name(unsigned mask, T value, Argument argument, int width = 32) {         \
        return cudasim::shuffle_value(cudasim::Shuffle::kind, mask, value, argument, width); \
    }
#define CUDASIM_WARP_FUNCTIONS(T)                                                 \
    CUDASIM_SHUFFLE(__shfl_sync, Index, T, int)                                   \
    CUDASIM_SHUFFLE(__shfl_up_sync, Up, T, unsigned)                              \
    CUDASIM_SHUFFLE(__shfl_down_sync, Down, T, unsigned)                          \
    CUDASIM_SHUFFLE(__shfl_xor_sync, Xor, T, int)                                 \
    CUDASIM_PURE unsigned __match_any_sync(unsigned mask, T value) {              \
        bool all = false;                                                         \
        return cudasim::match(mask, value, all);                                  \
    }                                                                             \
    CUDASIM_ACCESS unsigned __match_all_sync(unsigned mask, T value, int* same) { \
        bool all = false;                                                         \
        cudasim::match(mask, value, all);                                         \
        *same = all;                                                              \
        return mask * all;                                                        \
    }
#define CUDASIM_REDUCE(name, T, combined)                           \
    CUDASIM_PURE T __reduce_##name##_sync(unsigned mask, T value) { \
        cudasim::LaneValue values[32];                              \
        unsigned lanes = cudasim::gather(mask, value, values);      \
        T a = (T)values[__builtin_ctz(lanes)];                      \
        while ((lanes &= lanes - 1) != 0) {                         \
            const T b = (T)values[__builtin_ctz(lanes)];            \
            a = combined;                                           \
        }                                                           \
        return a;                                                   \
    }

CUDASIM_WARP_FUNCTIONS(int)
CUDASIM_WARP_FUNCTIONS(unsigned)
CUDASIM_WARP_FUNCTIONS(long)
CUDASIM_WARP_FUNCTIONS(unsigned long)
CUDASIM_WARP_FUNCTIONS(long long)
CUDASIM_WARP_FUNCTIONS(unsigned long long)
CUDASIM_WARP_FUNCTIONS(float)
CUDASIM_WARP_FUNCTIONS(double)
CUDASIM_REDUCE(add, int, a + b)
CUDASIM_REDUCE(min, int, a < b ? a : b)
CUDASIM_REDUCE(max, int, a < b ? b : a)
CUDASIM_REDUCE(add, unsigned, a + b)
CUDASIM_REDUCE(min, unsigned, a < b ? a : b)
CUDASIM_REDUCE(max, unsigned, a < b ? b : a)
CUDASIM_REDUCE(and, unsigned, (a & b))
CUDASIM_REDUCE(or, unsigned, a | b)
CUDASIM_REDUCE(xor, unsigned, a ^ b)

#undef CUDASIM_SHUFFLE
#undef CUDASIM_WARP_FUNCTIONS
#undef CUDASIM_REDUCE
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
