// The states of cuRAND's generators, with the sizes that they have on a GPU, and the library's
// functions on them. These check nothing, so a kernel calls them on a copy of its state.
#ifndef CUDASIM_CURAND_STATES_H
#define CUDASIM_CURAND_STATES_H

#include <cuda_runtime.h>

namespace cudasim::curand {

using Count = unsigned long long;
enum class Shape { Bits, Uniform, Normal, LogNormal };

template <class Word>
struct Sobol {
    Word index, point, unused;
    Word directions[8 * sizeof(Word)];
};

}  // namespace cudasim::curand

// Normal numbers are made in pairs, and the second waits here. Shape::Bits means that none does.
#define CUDASIM_SPARE_NUMBERS                         \
    cudasim::curand::Shape float_shape, double_shape; \
    float spare_float;                                \
    double spare_double;

struct curandStateXORWOW {
    unsigned d, v[5];
    CUDASIM_SPARE_NUMBERS
};
struct curandStateMRG32k3a {
    unsigned s1[3], s2[3];
    CUDASIM_SPARE_NUMBERS
};
struct curandStatePhilox4_32_10 {
    uint4 counter, output;
    uint2 key;
    unsigned used;  ///< How many numbers of `output` have been drawn.
    CUDASIM_SPARE_NUMBERS
};
#undef CUDASIM_SPARE_NUMBERS

struct curandStateSobol32 : cudasim::curand::Sobol<unsigned> {};
struct curandStateSobol64 : cudasim::curand::Sobol<unsigned long long> {};

using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandStateXORWOW_t = curandStateXORWOW;
using curandStateMRG32k3a_t = curandStateMRG32k3a;
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;
using curandStateSobol32_t = curandStateSobol32;
using curandStateSobol64_t = curandStateSobol64;

namespace cudasim::curand {

/// Only MRG32k3a has both subsequences and sequences. To the others they are the same.
enum class Stride { Number, Subsequence, Sequence };

struct Distribution {
    Shape shape;
    double mean = 0, deviation = 1;
};

void seed_state(curandStateXORWOW& state, Count seed);
void seed_state(curandStateMRG32k3a& state, Count seed);
void seed_state(curandStatePhilox4_32_10& state, Count seed);

void skip(curandStateXORWOW& state, Count count, Stride stride);
void skip(curandStateMRG32k3a& state, Count count, Stride stride);
void skip(curandStatePhilox4_32_10& state, Count count, Stride stride);
void skip(Sobol<unsigned>& state, Count count, Stride stride);
void skip(Sobol<Count>& state, Count count, Stride stride);

/// Draws 1, 2 or 4 numbers at once.
template <class State, class Number>
void draw(State& state, const Distribution& distribution, Number* numbers, int count);

}  // namespace cudasim::curand

#endif
