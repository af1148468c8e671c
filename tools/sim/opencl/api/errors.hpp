// OpenCL's error codes in words.
#pragma once

#include "sim/opencl/front_end.hpp"

namespace clsim {

/// Such as "CL_INVALID_VALUE".
std::string error_name(cl_int status);

/// What usually causes the error, and what to do.
Message error_advice(cl_int status);

/// Whether the error is one that an earlier failure leaves behind, such as a null handle.
bool may_follow_from_failure(cl_int status);

}  // namespace clsim
