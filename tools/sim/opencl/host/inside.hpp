// The border between the program's code and the simulator's.
#pragma once

#include "sim/engine/mode.hpp"

namespace clsim {

/// Whether the process is known to be an OpenCL program. Under `workbook exec` most are not.
inline constinit bool is_watching = false;
void start_watching();

/// While one lives, this thread alone is in the simulator, and the guards are lifted. They nest.
class Inside {
public:
    Inside();
    ~Inside();
    Inside(const Inside&) = delete;
    Inside& operator=(const Inside&) = delete;

    /// Lets other threads make calls for a moment.
    static void pause();
    /// Whether this thread is in the simulator, or in a kernel.
    static bool now() { return sim::mode != sim::Mode::Host; }

private:
    sim::Mode outer_;
};

}  // namespace clsim
