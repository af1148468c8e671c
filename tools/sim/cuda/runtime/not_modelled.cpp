#include "cudasim/not_modelled.h"

#include "findings/sentences/unmodelled.hpp"
#include "sim/cuda/runtime/front_end.hpp"

namespace cudasim {

void not_modelled(const char* feature) {
    const Exclusive exclusive;
    const findings::Place place = place_of(backtrace_here());
    give_up(
        say::kUseNotModelled({{"feature", feature}, {"file", place.file}, {"line", place.line}}));
}

}  // namespace cudasim
