// Queued work: its order, its simulated times, and the host's waits for it.
#pragma once

#include "sim/engine/launch.hpp"

namespace sim {

const WorkOrder& work_order();

/// Adds work that comes after the queue's earlier work, and after `waits`.
Work enqueue(Queue queue, WorkKind kind, std::vector<Work> waits = {});

/// Whether `earlier` is sure to be over when `work` runs now. A `work` of 0 is the host.
bool is_before(Work earlier, Work work);

// Times are in microseconds. They follow from sizes and steps, so every run gives the same.
void time_copy(Work work, WorkKind kind, std::size_t bytes, bool is_pageable);
void time_launch(const Launch& launch);
double start_time(Work work);
double end_time(Work work);

std::size_t work_since_last_wait();
void wait_for(Work work);
void wait_for_all();

}  // namespace sim
