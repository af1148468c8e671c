// Turns a generator's raw numbers into uniform and normal ones, using as many as cuRAND does.
#include <cmath>
#include <concepts>
#include <numbers>
#include <utility>

#include "cudasim/math/functions.h"
#include "sim/cuda/libraries/curand/engines.hpp"

namespace cudasim::curand {
namespace {

template <class State>
constexpr bool kIsMrg = std::same_as<State, curandStateMRG32k3a>;
template <class State>
constexpr bool kIsSobol = requires(State state) {
    state.directions;
};

template <class State>
auto next_bits(State& state) {
    // The factor stretches MRG32k3a's numbers over all 32 bits.
    if constexpr (kIsMrg<State>)
        return static_cast<unsigned>(next(state) * 1.000000048662);
    else
        return next(state);
}

double from_53_bits(Count bits) { return bits * 0x1p-53 + 0x1p-54; }

/// More than 0, and at most 1. A double takes two raw numbers, unless `is_short`.
template <class Real, class State>
Real next_uniform(State& state, bool is_short) {
    const auto word = next(state);
    if constexpr (kIsMrg<State>) {
        return word * (1.0 / kMrgModulus);
    } else if constexpr (std::same_as<Real, float>) {
        return static_cast<unsigned>(word >> (8 * sizeof word - 32)) * 0x1p-32F + 0x1p-33F;
    } else if constexpr (sizeof word == 8) {
        return from_53_bits(word >> 11);
    } else {
        return is_short ? (word + 1.0) * 0x1p-32 : from_53_bits(word ^ Count{next(state)} << 21);
    }
}

template <class Real>
Real shaped(const Distribution& distribution, Real standard) {
    const Real value = distribution.mean + distribution.deviation * standard;
    return distribution.shape == Shape::LogNormal ? std::exp(value) : value;
}

/// The method of Box and Muller.
template <class Real, class State>
void next_normal_pair(State& state, const Distribution& distribution, Real* pair) {
    const Real radius = std::sqrt(-2 * std::log(next_uniform<Real>(state, false)));
    const Real angle = 2 * std::numbers::pi_v<Real> * next_uniform<Real>(state, false);
    pair[0] = shaped(distribution, radius * std::sin(angle));
    pair[1] = shaped(distribution, radius * std::cos(angle));
}

template <class Real, class State>
Real next_normal(State& state, const Distribution& distribution, Shape& spare_shape, Real& spare) {
    if (std::exchange(spare_shape, Shape::Bits) == distribution.shape) return spare;
    Real pair[2];
    next_normal_pair(state, distribution, pair);
    spare_shape = distribution.shape;
    spare = pair[1];
    return pair[0];
}

/// Pairs would spoil a quasirandom sequence, so each point goes through the inverse distribution.
template <class Real, class State>
Real next_quasi_normal(State& state) {
    const auto word = next(state);
    const int bits = sizeof word == 8 && sizeof(Real) == 8 ? 53 : 32;
    const Count point = word >> (8 * sizeof word - bits);
    const bool is_upper = point > Count{1} << (bits - 1);
    const Count from_edge = is_upper ? (Count{1} << bits) - 1 - point : point;
    const Real below = normcdfinv(static_cast<Real>(std::ldexp(from_edge + 0.5, -bits)));
    return is_upper ? -below : below;
}

}  // namespace

template <class State, class Number>
void draw(State& state, const Distribution& distribution, Number* numbers, int count) {
    if constexpr (std::integral<Number>) {
        for (int i = 0; i < count; ++i) numbers[i] = next_bits(state);
    } else if (distribution.shape == Shape::Uniform) {
        const bool is_short = count == 1 && !std::same_as<State, curandStateXORWOW>;
        for (int i = 0; i < count; ++i) numbers[i] = next_uniform<Number>(state, is_short);
    } else if constexpr (kIsSobol<State>) {
        *numbers = shaped(distribution, next_quasi_normal<Number>(state));
    } else if (count > 1) {
        for (int i = 0; i < count; i += 2) next_normal_pair(state, distribution, numbers + i);
    } else if constexpr (std::same_as<Number, float>) {
        *numbers = next_normal(state, distribution, state.float_shape, state.spare_float);
    } else {
        *numbers = next_normal(state, distribution, state.double_shape, state.spare_double);
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define CUDASIM_DRAWS(State)                                         \
    template void draw(State&, const Distribution&, unsigned*, int); \
    template void draw(State&, const Distribution&, Count*, int);    \
    template void draw(State&, const Distribution&, float*, int);    \
    template void draw(State&, const Distribution&, double*, int);
// NOLINTEND(bugprone-macro-parentheses)
CUDASIM_DRAWS(curandStateXORWOW)
CUDASIM_DRAWS(curandStateMRG32k3a)
CUDASIM_DRAWS(curandStatePhilox4_32_10)
CUDASIM_DRAWS(curandStateSobol32)
CUDASIM_DRAWS(curandStateSobol64)
#undef CUDASIM_DRAWS

}  // namespace cudasim::curand
