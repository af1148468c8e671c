// A generator of the host API, and the order in which it puts its numbers.
#pragma once

#include <curand.h>

#include "sim/cuda/libraries/curand/engines.hpp"
#include "sim/cuda/libraries/shared/calls.hpp"

struct curandGenerator_st {
    static constexpr const char* kCreate = "curandCreateGenerator";
    static constexpr auto kIfInvalid = CUDASIM_STATUS_OF(CURAND_STATUS_NOT_INITIALIZED);

    curandRngType_t type;
    bool is_for_host;
    cudaStream_t stream = nullptr;
    cudasim::curand::Count seed = 0;
    cudasim::curand::Count offset = 0;  ///< How far it has come.
    unsigned dimensions = 1;
    /// The states of the threads that would make the numbers, once they are needed.
    std::vector<curandStateXORWOW> xorwow = {};
    std::vector<curandStateMRG32k3a> mrg = {};
    std::vector<curandStatePhilox4_32_10> philox = {};

    bool is_quasi() const { return type >= CURAND_RNG_QUASI_DEFAULT; }
};

namespace cudasim::curand {

using Generator = curandGenerator_st;

/// What the count of a request must be a multiple of.
unsigned unit_of(const Generator& generator, Shape shape);

template <class Number>
void generate(Generator& generator, const Distribution& distribution, Number* numbers,
              std::size_t count);

}  // namespace cudasim::curand
