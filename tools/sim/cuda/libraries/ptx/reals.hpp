// Instructions on floats. An operation widens its operands to double, and rounds its result once.
// The approximate ones, such as ex2.approx, are accurate here.
#pragma once

#include "sim/cuda/libraries/ptx/instruction.hpp"

namespace cudasim::ptx {

/// The number in the low bits.
double real_of(Type type, Bits bits);

}  // namespace cudasim::ptx
