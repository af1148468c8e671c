// Findings that wait, because what comes later may show the real mistake. A missing barrier first
// looks like a read of unwritten memory, and a barrier in a branch first looks like a race.
#pragma once

#include "sim/checks/reporting.hpp"

namespace sim {

/// Ordered from cause to effect: one hides those listed after it, if they are about the same
/// memory. But an overrun does not hide a missing barrier.
enum class Suspicion { Reported, Overrun, Race, PeekRace, Unwritten, SameValue, WarpReturn };

/// Counts one more of a suspicion and returns true, if it is known. `site` tells peeks apart.
bool is_suspected(Suspicion suspicion, const void* memory, Site site = 0);
void suspect(Suspicion suspicion, const void* memory, Draft draft, Site site = 0);
/// A mistake with this memory has been published, which explains what is suspected of it.
void explain_suspicions(const void* memory, Suspicion cause = Suspicion::Reported);

/// Whether this launch has already raced on the region, so that looking further is of no use.
bool is_known_race(const Region& region);

/// Sites that read an address which others are updating, and know it: see interleaving.cpp.
void mark_peek(Site site);
bool is_peek(Site site);

/// After a block only the certain ones are published. After the launch all are, and are forgotten.
enum class Settle { Block, Launch };
void settle_suspicions(const Launch& launch, Settle settle);

/// The launch's barriers are broken, which explains them all.
void drop_suspicions();

}  // namespace sim
