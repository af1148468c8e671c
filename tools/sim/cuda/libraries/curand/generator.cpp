#include "sim/cuda/libraries/curand/generator.hpp"

#include <algorithm>

namespace cudasim::curand {
namespace {

// How many subsequences take turns, in cuRAND's default ordering.
constexpr Count kXorwowThreads = 4096;
constexpr Count kMrgThreads = 81920;
constexpr Count kPhiloxThreads = 65536;

/// Makes the threads' states if there are none, as they are after `turns` turns of `width` numbers.
template <class State>
void seed_threads(std::vector<State>& states, Count threads, Count seed, Count turns, Count width) {
    for (Count thread = states.size(); thread < threads; ++thread) {
        State& state = states.emplace_back();
        seed_state(state, seed);
        skip(state, thread, Stride::Subsequence);
        skip(state, (turns + threads - 1 - thread) / threads * width, Stride::Number);
    }
}

/// Each thread in turn gives one number, or one pair.
template <class State, class Number>
void generate_in_turns(Generator& generator, std::vector<State>& states, Count threads,
                       const Distribution& distribution, Number* numbers, std::size_t count) {
    seed_threads(states, threads, generator.seed, generator.offset, 1);
    const unsigned unit = unit_of(generator, distribution.shape);
    for (std::size_t done = 0; done < count; done += unit)
        draw(states[generator.offset++ % threads], distribution, numbers + done, unit);
}

/// Each thread in turn gives four numbers. A turn that is cut short is made again by the next request.
template <class Number>
void generate_philox(Generator& generator, const Distribution& distribution, Number* numbers,
                     std::size_t count) {
    Count& offset = generator.offset;
    seed_threads(generator.philox, kPhiloxThreads, generator.seed, offset / 4, 4);
    for (std::size_t done = 0; done < count;) {
        curandStatePhilox4_32_10& kept = generator.philox[offset / 4 % kPhiloxThreads];
        curandStatePhilox4_32_10 state = kept;
        Number four[4];
        draw(state, distribution, four, 4);
        do {
            numbers[done++] = four[offset++ % 4];
        } while (done < count && offset % 4 != 0);
        if (offset % 4 == 0) kept = state;
    }
}

/// All points of the first dimension, then all of the second.
template <class State, class Number>
void generate_sobol(Generator& generator, const Distribution& distribution, Number* numbers,
                    std::size_t count) {
    const std::size_t points = count / generator.dimensions;
    for (unsigned dimension = 0; dimension < generator.dimensions; ++dimension) {
        State state{};
        std::ranges::copy(sobol_directions<decltype(state.point)>()[dimension], state.directions);
        skip(state, generator.offset, Stride::Number);
        for (std::size_t i = 0; i < points; ++i) draw(state, distribution, numbers++, 1);
    }
    generator.offset += points;
}

}  // namespace

unsigned unit_of(const Generator& generator, Shape shape) {
    if (generator.is_quasi()) return generator.dimensions;
    const bool is_normal = shape == Shape::Normal || shape == Shape::LogNormal;
    return is_normal && generator.type != CURAND_RNG_PSEUDO_PHILOX4_32_10 ? 2 : 1;
}

template <class Number>
void generate(Generator& generator, const Distribution& distribution, Number* numbers,
              std::size_t count) {
    switch (generator.type) {
        case CURAND_RNG_PSEUDO_DEFAULT:
        case CURAND_RNG_PSEUDO_XORWOW:
            return generate_in_turns(generator, generator.xorwow, kXorwowThreads, distribution,
                                     numbers, count);
        case CURAND_RNG_PSEUDO_MRG32K3A:
            return generate_in_turns(generator, generator.mrg, kMrgThreads, distribution, numbers,
                                     count);
        case CURAND_RNG_PSEUDO_PHILOX4_32_10:
            return generate_philox(generator, distribution, numbers, count);
        case CURAND_RNG_QUASI_DEFAULT:
        case CURAND_RNG_QUASI_SOBOL32:
            return generate_sobol<curandStateSobol32>(generator, distribution, numbers, count);
        case CURAND_RNG_QUASI_SOBOL64:
            return generate_sobol<curandStateSobol64>(generator, distribution, numbers, count);
    }
}
template void generate(Generator&, const Distribution&, unsigned*, std::size_t);
template void generate(Generator&, const Distribution&, Count*, std::size_t);
template void generate(Generator&, const Distribution&, float*, std::size_t);
template void generate(Generator&, const Distribution&, double*, std::size_t);

}  // namespace cudasim::curand
