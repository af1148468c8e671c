// For a feature that shows only when the program runs, such as one value of an argument. A name that
// the simulator does not declare belongs in a list in unmodelled/ instead.
#pragma once

namespace cudasim {

/// Ends the program with no verdict, from the host or from a kernel. `feature` is a noun phrase.
[[noreturn]] void not_modelled(const char* feature);

}  // namespace cudasim
