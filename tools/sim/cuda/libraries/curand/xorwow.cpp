// Marsaglia's xorwow: a shift register of 160 bits, plus a counter.
#include <array>
#include <bit>

#include "sim/cuda/libraries/curand/engines.hpp"

namespace cudasim::curand {
namespace {

constexpr unsigned kCounterStep = 362437;
using Register = std::array<unsigned, 5>;

Register shifted(const Register& old) {
    const unsigned mixed = old[0] ^ old[0] >> 2;
    return {old[1], old[2], old[3], old[4], old[4] ^ old[4] << 4 ^ mixed ^ mixed << 1};
}

/// What becomes of each bit of the register.
struct XorwowStep {
    std::array<Register, 160> images;

    static XorwowStep single() {
        XorwowStep step{};
        for (int bit = 0; bit < 160; ++bit) {
            step.images[bit][bit / 32] = 1U << bit % 32;
            step.images[bit] = shifted(step.images[bit]);
        }
        return step;
    }
    Register apply(const Register& old) const {
        Register result{};
        for (int word = 0; word < 5; ++word) {
            for (unsigned bits = old[word]; bits != 0; bits &= bits - 1) {
                const Register& image = images[32 * word + std::countr_zero(bits)];
                for (int i = 0; i < 5; ++i) result[i] ^= image[i];
            }
        }
        return result;
    }
    XorwowStep squared() const {
        XorwowStep step = *this;
        for (Register& image : step.images) image = apply(image);
        return step;
    }
};

Register& register_of(curandStateXORWOW& state) { return reinterpret_cast<Register&>(state.v); }

}  // namespace

void seed_state(curandStateXORWOW& state, Count seed) {
    const unsigned low = 1099087573U * (static_cast<unsigned>(seed) ^ 0xaad26b49);
    const unsigned high = 2591861531U * (static_cast<unsigned>(seed >> 32) ^ 0xf7dcefdd);
    state.d = 6615241 + low + high;
    register_of(state) = {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high,
                          5783321 + low};
}

void skip(curandStateXORWOW& state, Count count, Stride stride) {
    jump<XorwowStep>(register_of(state), count, stride == Stride::Number ? 0 : 67);
    if (stride == Stride::Number) state.d += kCounterStep * count;
}

unsigned next(curandStateXORWOW& state) {
    register_of(state) = shifted(register_of(state));
    state.d += kCounterStep;
    return state.v[4] + state.d;
}

}  // namespace cudasim::curand
