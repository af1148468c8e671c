// Philox 4x32-10, by Salmon and others: a counter of 128 bits, scrambled with the seed as a key.
#include <bit>

#include "sim/cuda/libraries/curand/engines.hpp"

namespace cudasim::curand {
namespace {

uint4 scrambled(uint4 words, uint2 key) {
    for (int round = 0; round < 10; ++round) {
        const Count first = Count{0xd2511f53} * words.x;
        const Count second = Count{0xcd9e8d57} * words.z;
        words = make_uint4(second >> 32 ^ words.y ^ key.x, second, first >> 32 ^ words.w ^ key.y,
                           first);
        key = {key.x + 0x9e3779b9, key.y + 0xbb67ae85};
    }
    return words;
}

void advance(curandStatePhilox4_32_10& state, __uint128_t blocks) {
    state.counter = std::bit_cast<uint4>(std::bit_cast<__uint128_t>(state.counter) + blocks);
    state.output = scrambled(state.counter, state.key);
}

}  // namespace

void seed_state(curandStatePhilox4_32_10& state, Count seed) {
    state.key = make_uint2(seed, seed >> 32);
    advance(state, 0);
}

void skip(curandStatePhilox4_32_10& state, Count count, Stride stride) {
    if (stride != Stride::Number) return advance(state, __uint128_t{count} << 64);
    const __uint128_t position = __uint128_t{count} + state.used;
    state.used = position % 4;
    if (position >= 4) advance(state, position / 4);
}

unsigned next(curandStatePhilox4_32_10& state) {
    const unsigned words[] = {state.output.x, state.output.y, state.output.z, state.output.w};
    const unsigned word = words[state.used % 4];
    skip(state, 1, Stride::Number);
    return word;
}

}  // namespace cudasim::curand
