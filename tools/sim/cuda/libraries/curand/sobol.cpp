// Sobol's quasirandom sequence, in the order of the Gray code.
#include <bit>
#include <boost/random/detail/sobol_table.hpp>

#include "sim/cuda/libraries/curand/engines.hpp"

namespace cudasim::curand {
namespace {

using JoeKuo = boost::random::detail::qrng_tables::sobol;
static_assert(kSobolDimensions <= JoeKuo::max_dimension);

template <class Word>
void compute_directions(Directions<Word>& directions, unsigned dimension) {
    constexpr int kBits = 8 * sizeof(Word);
    for (int bit = 0; bit < kBits; ++bit) directions[bit] = Word{1} << (kBits - 1 - bit);
    if (dimension == 0) return;
    const unsigned polynomial = JoeKuo::polynomial(dimension - 1);
    const int degree = std::bit_width(polynomial) - 1;
    for (int bit = 0; bit < degree; ++bit) directions[bit] *= JoeKuo::minit(dimension - 1, bit);
    for (int bit = degree; bit < kBits; ++bit) {
        directions[bit] = directions[bit - degree] >> degree;
        for (int back = 1; back <= degree; ++back) {
            if ((polynomial >> (degree - back) & 1) != 0) directions[bit] ^= directions[bit - back];
        }
    }
}

template <class Word>
void move_on(Sobol<Word>& state, Count count) {
    const auto gray = [](Word index) { return index ^ index >> 1; };
    const Word old = gray(state.index);
    state.index += count;
    for (Word changed = old ^ gray(state.index); changed != 0; changed &= changed - 1)
        state.point ^= state.directions[std::countr_zero(changed)];
}

template <class Word>
Word next_point(Sobol<Word>& state) {
    const Word point = state.point;
    move_on(state, 1);
    return point;
}

}  // namespace

template <class Word>
Directions<Word>* sobol_directions() {
    static Directions<Word> all[kSobolDimensions];
    for (unsigned dimension = 0; all[kSobolDimensions - 1][0] == 0; ++dimension)
        compute_directions<Word>(all[dimension], dimension);
    return all;
}
template Directions<unsigned>* sobol_directions<unsigned>();
template Directions<Count>* sobol_directions<Count>();

void skip(Sobol<unsigned>& state, Count count, Stride /*stride*/) { move_on(state, count); }
void skip(Sobol<Count>& state, Count count, Stride /*stride*/) { move_on(state, count); }
unsigned next(Sobol<unsigned>& state) { return next_point(state); }
Count next(Sobol<Count>& state) { return next_point(state); }

}  // namespace cudasim::curand
