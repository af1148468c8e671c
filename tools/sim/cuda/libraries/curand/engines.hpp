// The next raw number of each generator. They are the published algorithms, with cuRAND's seeding.
#pragma once

#include "cudasim/curand_states.h"
#include "sim/engine/mode.hpp"

namespace cudasim::curand {

unsigned next(curandStateXORWOW& state);
unsigned next(curandStatePhilox4_32_10& state);
/// From 1 to kMrgModulus.
unsigned next(curandStateMRG32k3a& state);
unsigned next(Sobol<unsigned>& state);
Count next(Sobol<Count>& state);

inline constexpr Count kMrgModulus = 4294967087;

/// The dimensions for which Boost has Joe and Kuo's direction numbers. cuRAND has 20000.
inline constexpr unsigned kSobolDimensions = 3667;
template <class Word>
using Directions = Word[8 * sizeof(Word)];
/// Those of all dimensions.
template <class Word>
Directions<Word>* sobol_directions();

/// Moves a linear generator on by count * 2^shift steps. `Step` is the matrix of a single step.
template <class Step, class Vector>
void jump(Vector& vector, Count count, std::size_t shift) {
    const sim::InRuntime in_runtime;
    auto& powers = sim::the<std::vector<Step>>();
    if (powers.empty()) powers.push_back(Step::single());
    for (; count != 0; count >>= 1, ++shift) {
        while (powers.size() <= shift) powers.push_back(powers.back().squared());
        if (count % 2 != 0) vector = powers[shift].apply(vector);
    }
}

}  // namespace cudasim::curand
