// cuRAND's device API. Each call reads the whole state and writes it back, so a state is checked
// like any other memory, at the line of the call.
#ifndef CUDASIM_CURAND_KERNEL_H
#define CUDASIM_CURAND_KERNEL_H

#include <curand.h>
#include <math.h>

#include "cudasim/curand_states.h"

#define CURAND_KERNEL_H_

namespace cudasim::curand {

template <class Result, class Number = Result, class State>
CUDASIM_ACCESS Result draw_from(State* state, Distribution distribution) {
    State own = *state;
    Result result;
    draw(own, distribution, reinterpret_cast<Number*>(&result), sizeof(Result) / sizeof(Number));
    *state = own;
    return result;
}

template <class State>
CUDASIM_ACCESS void skip_in(State* state, Count count, Stride stride) {
    State own = *state;
    skip(own, count, stride);
    *state = own;
}

template <class State, class Word>
CUDASIM_ACCESS void start_sobol(State* state, const Word* directions, Count offset) {
    State own{};
    memcpy(own.directions, directions, sizeof own.directions);
    skip(own, offset, Stride::Number);
    *state = own;
}

}  // namespace cudasim::curand

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define CUDASIM_DRAW(name, State, shape, ...)                                                   \
    CUDASIM_ACCESS auto name(State* state) {                                                    \
        return cudasim::curand::draw_from<__VA_ARGS__>(state, {cudasim::curand::Shape::shape}); \
    }
#define CUDASIM_NORMALS(ending, State, Result, Number)                                             \
    CUDASIM_DRAW(curand_normal##ending, State, Normal, Result, Number)                             \
    CUDASIM_ACCESS Result curand_log_normal##ending(State* state, Number mean, Number deviation) { \
        return cudasim::curand::draw_from<Result, Number>(                                         \
            state, {cudasim::curand::Shape::LogNormal, mean, deviation});                          \
    }
#define CUDASIM_SKIP(name, State, stride)                                        \
    CUDASIM_ACCESS void name(unsigned long long count, State* state) {           \
        cudasim::curand::skip_in(state, count, cudasim::curand::Stride::stride); \
    }
#define CUDASIM_GENERATOR(State, Word)                          \
    CUDASIM_DRAW(curand, State, Bits, Word)                     \
    CUDASIM_DRAW(curand_uniform, State, Uniform, float)         \
    CUDASIM_DRAW(curand_uniform_double, State, Uniform, double) \
    CUDASIM_NORMALS(, State, float, float)                      \
    CUDASIM_NORMALS(_double, State, double, double)             \
    CUDASIM_SKIP(skipahead, State, Number)
#define CUDASIM_PSEUDORANDOM(State)                                                          \
    CUDASIM_GENERATOR(State, unsigned)                                                       \
    CUDASIM_NORMALS(2, State, float2, float)                                                 \
    CUDASIM_NORMALS(2_double, State, double2, double)                                        \
    CUDASIM_SKIP(skipahead_sequence, State, Sequence)                                        \
    CUDASIM_ACCESS void curand_init(unsigned long long seed, unsigned long long subsequence, \
                                    unsigned long long offset, State* state) {               \
        State own{};                                                                         \
        cudasim::curand::seed_state(own, seed);                                              \
        cudasim::curand::skip(own, subsequence, cudasim::curand::Stride::Subsequence);       \
        cudasim::curand::skip(own, offset, cudasim::curand::Stride::Number);                 \
        *state = own;                                                                        \
    }
#define CUDASIM_QUASIRANDOM(State, Word)                                                 \
    CUDASIM_GENERATOR(State, Word)                                                       \
    CUDASIM_ACCESS void curand_init(const Word* directions, Word offset, State* state) { \
        cudasim::curand::start_sobol(state, directions, offset);                         \
    }
// NOLINTEND(bugprone-macro-parentheses)

CUDASIM_PSEUDORANDOM(curandStateXORWOW)
CUDASIM_PSEUDORANDOM(curandStateMRG32k3a)
CUDASIM_PSEUDORANDOM(curandStatePhilox4_32_10)
CUDASIM_QUASIRANDOM(curandStateSobol32, unsigned)
CUDASIM_QUASIRANDOM(curandStateSobol64, unsigned long long)

CUDASIM_SKIP(skipahead_subsequence, curandStateMRG32k3a, Subsequence)
CUDASIM_DRAW(curand4, curandStatePhilox4_32_10, Bits, uint4, unsigned)
CUDASIM_DRAW(curand_uniform4, curandStatePhilox4_32_10, Uniform, float4, float)
CUDASIM_DRAW(curand_uniform2_double, curandStatePhilox4_32_10, Uniform, double2, double)
CUDASIM_DRAW(curand_uniform4_double, curandStatePhilox4_32_10, Uniform, double4, double)
CUDASIM_NORMALS(4, curandStatePhilox4_32_10, float4, float)
CUDASIM_NORMALS(4_double, curandStatePhilox4_32_10, double4, double)

#undef CUDASIM_DRAW
#undef CUDASIM_NORMALS
#undef CUDASIM_SKIP
#undef CUDASIM_GENERATOR
#undef CUDASIM_PSEUDORANDOM
#undef CUDASIM_QUASIRANDOM

#endif
