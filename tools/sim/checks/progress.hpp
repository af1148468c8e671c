// Shows each second how many blocks of a long launch have run, if that was asked for.
#pragma once

#include "sim/engine/launch.hpp"

namespace sim {

void start_progress();
void show_progress(const Launch& launch);

}  // namespace sim
