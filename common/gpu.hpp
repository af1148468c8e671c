/// @file
/// For your code: picks the API, so that one `main.cpp` checks both forms of a lesson. The build
/// defines `WORKBOOK_OPENCL` for the OpenCL form.
#pragma once

#ifdef WORKBOOK_OPENCL
#include "common/opencl.hpp"
#else
#include "common/cuda.hpp"
#endif
