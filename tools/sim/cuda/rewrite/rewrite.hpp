// Turns CUDA C++ into C++ that uses the simulator's headers. Every line keeps its number.
#pragma once

#include <string>
#include <string_view>

namespace cudasim::rewrite {

struct Rewritten {
    std::string text;
    std::string unsupported;  ///< If not empty, the message to print; there is then no text.
};

/// Takes preprocessed source, in which CUDA's qualifiers are still words.
Rewritten rewrite_preprocessed(std::string_view text);

/// Takes the same, and rewrites only the system's headers, such as Thrust's. They get the edits that
/// they need to run, and not those that serve to name a program's mistakes.
std::string rewrite_libraries(std::string_view text);

/// Takes the same, and changes only what is not C++. The result is for finding errors, not to run.
std::string rewrite_least(std::string_view text);

/// Rewrites only the launches, so that tools for C++ can read the source with its comments.
std::string rewrite_launches_only(std::string_view text);

/// Joins a source preprocessed with __CUDA_ARCH__ and without: each side runs its own bodies.
std::string merge_architectures(std::string_view for_device, std::string_view for_host);

}  // namespace cudasim::rewrite
