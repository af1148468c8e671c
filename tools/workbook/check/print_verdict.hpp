#pragma once

#include "workbook/check/verdict.hpp"

namespace tool {

enum class Detail {
    OneLine,     ///< For many lessons at once.
    FirstThing,  ///< Only the first thing to mend, for the watch screen.
    Everything,
    Experiment,  ///< Everything, of a run that cannot be a pass.
};

/// Problems go to standard error, as a compiler's do, and the rest to standard output.
void print_verdict(const Verdict& verdict, Detail detail);

/// What the checker found, while the real `device` is still to run.
void print_verdict_so_far(const Verdict& so_far, const std::string& device);

/// The whole verdict after that, without the lines that have been shown.
void print_rest_of_verdict(Verdict whole, const Verdict& so_far);

/// A problem's text, with its first line in colour.
void print_problem(const Problem& problem);

}  // namespace tool
