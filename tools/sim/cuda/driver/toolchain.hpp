// The host compiler, and the flags that make it report every access and every branch.
#pragma once

#include "sim/cuda/driver/options.hpp"
#include "support/process.hpp"
#include "support/strings.hpp"

namespace cudasim::driver {

using Arguments = support::Strings;
using support::operator+;  // NOLINT(misc-unused-using-decls): for those who include this

struct Toolchain {
    Arguments compiler;
    std::string identity;  ///< Changes when the compiler or the simulator's headers do.
    std::string home;      ///< The folder with the simulator's headers and libraries.
    bool is_clang = false;
};

Toolchain find_toolchain();

/// The compiler, with the flags for a .cu file, for its unchecked copy, or for a plain file.
Arguments checked_command(const Toolchain& toolchain, const Options& options);
Arguments unchecked_command(const Toolchain& toolchain, const Options& options);
Arguments plain_command(const Toolchain& toolchain, const Options& options);

/// Runs the commands side by side. Throws only if one does not start, or is killed.
std::vector<support::Finished> run_quietly(const std::vector<Arguments>& commands);
/// Likewise, but passes on what they print, and throws if one fails.
void run_compilers(const std::vector<Arguments>& commands);

}  // namespace cudasim::driver
