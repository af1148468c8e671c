#pragma once

#include "support/error.hpp"

namespace tool {

/// The exit statuses of every command.
constexpr int kRight = 0;
constexpr int kWrongCode = 1;
constexpr int kWrongCall = 2;

/// main() prints its message, and exits with kWrongCall.
using Error = support::Error;

}  // namespace tool
