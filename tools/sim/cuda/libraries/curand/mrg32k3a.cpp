// L'Ecuyer's MRG32k3a: the difference of two linear recurrences of order 3.
#include <array>

#include "sim/cuda/libraries/curand/engines.hpp"

namespace cudasim::curand {
namespace {

constexpr Count kSecondModulus = 4294944443;
using History = std::array<unsigned, 3>;

/// The next value is the sum of the last three, the oldest first, times these factors.
template <Count modulus, unsigned... factors>
struct Recurrence {
    std::array<History, 3> rows;

    static constexpr Recurrence single() { return {{{{0, 1, 0}, {0, 0, 1}, {factors...}}}}; }
    History apply(const History& old) const {
        History result{};
        for (int row = 0; row < 3; ++row) {
            for (int i = 0; i < 3; ++i)
                result[row] = (result[row] + Count{rows[row][i]} * old[i]) % modulus;
        }
        return result;
    }
    Recurrence squared() const {
        Recurrence square{};
        for (int column = 0; column < 3; ++column) {
            const History image = apply({rows[0][column], rows[1][column], rows[2][column]});
            for (int row = 0; row < 3; ++row) square.rows[row][column] = image[row];
        }
        return square;
    }
};
using FirstRecurrence = Recurrence<kMrgModulus, kMrgModulus - 810728, 1403580, 0>;
using SecondRecurrence = Recurrence<kSecondModulus, kSecondModulus - 1370589, 0, 527612>;

History& history(unsigned (&values)[3]) { return reinterpret_cast<History&>(values); }

}  // namespace

void seed_state(curandStateMRG32k3a& state, Count seed) {
    const Count low = seed == 0 ? 1 : (seed & 0xffffffff) ^ 0x55555555;
    const Count high = seed == 0 ? 1 : seed >> 32 ^ 0xaaaaaaaa;
    for (int i = 0; i < 3; ++i) {
        state.s1[i] = 12345 * (i == 1 ? high : low) % kMrgModulus;
        state.s2[i] = 12345 * (i == 1 ? low : high) % kSecondModulus;
    }
}

void skip(curandStateMRG32k3a& state, Count count, Stride stride) {
    const int shift = stride == Stride::Number ? 0 : stride == Stride::Subsequence ? 76 : 127;
    jump<FirstRecurrence>(history(state.s1), count, shift);
    jump<SecondRecurrence>(history(state.s2), count, shift);
}

unsigned next(curandStateMRG32k3a& state) {
    history(state.s1) = FirstRecurrence::single().apply(history(state.s1));
    history(state.s2) = SecondRecurrence::single().apply(history(state.s2));
    return state.s1[2] - state.s2[2] + (state.s1[2] > state.s2[2] ? 0 : kMrgModulus);
}

}  // namespace cudasim::curand
