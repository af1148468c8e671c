// What a lesson's verdict adds to a finding.
#pragma once

#include "findings/message.hpp"
#include "findings/sentences/names.hpp"

namespace findings::say {

SENTENCE(InGivenCode, "in the given code, {finding}");
SENTENCE(ShowsHere, "the mistake shows in this given line, which needs no change");
SENTENCE(GivenLine,
         "This line is given, and needs no change. Look for the cause in the gaps: in what your "
         "code passes to this line, or in a step that is still missing.");
SENTENCE(WarningFails, "This is only a warning, but a lesson passes only when it has no warnings.");

SENTENCE(BuildWithLines, "To see the line of each finding, build the program with the flag -g.");
SENTENCE(TrySample,
         "This run is slow, because every block is checked. With --sample 8, run and exec check 8 "
         "blocks of each launch, and run the others at full speed.");

}  // namespace findings::say
