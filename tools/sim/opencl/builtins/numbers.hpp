// Rounding and saturation.
#pragma once

#include "sim/engine/float16.hpp"
#include "sim/opencl/builtins/builtin.hpp"

namespace clsim {

/// By the end of a function's name, such as "_rtz"; or else `usual`.
Rounding rounding_in(std::string_view name, Rounding usual);

long double round_to_integer(long double value, Rounding rounding);
/// To a value that a float of 2, 4 or 8 bytes can hold.
double round_to_float(long double value, unsigned bytes, Rounding rounding);

Wide saturate(Wide value, unsigned bits, bool is_unsigned);

}  // namespace clsim
