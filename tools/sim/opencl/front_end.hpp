// What all parts of the OpenCL platform share.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
// The library hides all its names but for these.
#pragma GCC visibility push(default)
#include <CL/cl_icd.h>
#pragma GCC visibility pop

#include "findings/sentences/opencl.hpp"
#include "sim/checks/names.hpp"

namespace clsim {

using namespace sim;
using findings::Place;

inline constexpr const char* kExtensions[] = {"cl_khr_byte_addressable_store",
                                              "cl_khr_fp64",
                                              "cl_khr_3d_image_writes",
                                              "cl_khr_global_int32_base_atomics",
                                              "cl_khr_global_int32_extended_atomics",
                                              "cl_khr_local_int32_base_atomics",
                                              "cl_khr_local_int32_extended_atomics",
                                              "cl_khr_int64_base_atomics",
                                              "cl_khr_int64_extended_atomics"};

}  // namespace clsim
