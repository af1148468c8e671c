// What the checks need to know of the API whose program they watch.
#pragma once

#include "findings/finding.hpp"
#include "findings/message.hpp"
#include "sim/engine/mode.hpp"
#include "support/symbolizer.hpp"

namespace sim {

struct FrontEnd {
    findings::Api api;
    /// Whether a volatile read and write of global memory, with no fence, are taken for a signal.
    bool volatile_is_a_signal;
    /// Whether a kernel that meets unordered work is reported at its launch, or at its access.
    bool blames_the_launch;
    /// Whether there is a step just before each branch, and not only at each basic block's start.
    bool steps_at_branches;

    /// The line in the learner's files. It is empty for code that is not theirs.
    findings::Place (*place_of)(const support::SourcePosition& position);
    /// The host's code has faulted. Returns whether it can now go on.
    bool (*explain_fault)(Address address, void* signal_context);
    /// The program ends in any way. `is_orderly` means by exit(), with status 0.
    void (*program_ends)(bool is_orderly);
};

/// Each front end defines it. A program or library is linked with one of them.
extern const FrontEnd kFrontEnd;

}  // namespace sim
