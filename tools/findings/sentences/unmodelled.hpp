// What is said of a part of CUDA that the simulator does not model.
#pragma once

#include "findings/message.hpp"

namespace findings::say {

ADVISED(NameNotModelled, "the simulator does not model {feature}, and this line uses {name}",
        "To run the program as it is, build it with nvcc for a real GPU.");
ADVISED(LibraryNotInstalled, "this program uses {library}, which is not installed",
        "On Debian or Ubuntu, install it with: sudo apt-get install {package}");
ADVISED(HeaderNotInVersion, "the installed version of {library} has no header <{header}>",
        "Check the spelling. If the header is newer than the package {package}, build the program "
        "with nvcc for a real GPU.");
SENTENCE(UseNotModelled, "the simulator does not model {feature}, which is used at {file}:{line}");
SENTENCE(PtxInstruction, "the PTX instruction {instruction}");
SENTENCE(PtxName, "{name} in the PTX instruction {instruction}");
SENTENCE(PtxPartialBarrier, "the PTX instruction {instruction} for a part of a block");

}  // namespace findings::say
