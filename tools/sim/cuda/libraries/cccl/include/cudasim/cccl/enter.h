// Comes before each header of Thrust, CUB or libcu++ that a program includes, and leave.h after it.
//
// The libraries also support NVIDIA's nvc++, which compiles a file once for both sides, as the
// simulator does. So while they are read, and only then, its macros are defined.
#pragma push_macro("__CUDA_ARCH__")
#undef __CUDA_ARCH__

#ifdef __CUDACC__
#include <nv/target>

#include "device_launches.h"

#define _NVHPC_CUDA 1
#define __NVCOMPILER_CUDA_ARCH__ 900
#define __builtin_is_device_code() NV_IS_DEVICE
#define __builtin_current_device_sm() 900
#endif
