// API calls that failed in a way that a right program may provoke and handle. One is a finding only
// if the program never looks at the error, or comes to grief after it.
#pragma once

#include "sim/checks/reporting.hpp"

namespace sim {

void hold_refusal(Draft draft, bool was_seen);
/// The program has looked at the errors so far.
void mark_refusals_seen();
/// Work has been done with success, so the program has got over the errors that it looked at.
void forgive_seen_refusals();
void settle_refusals(bool program_succeeded);

/// Something has gone wrong that a refused call would explain. If there is one, it is published
/// instead. Returns whether any failed call explains it.
bool blame_refused_call();
/// A failed call has been published, and explains the crashes and missing data that follow.
void blame_failed_call();
bool has_failed_call();

}  // namespace sim
