// Under nvc++, CUB leaves out half and bfloat16. So its header of types is read as under nvcc.
#ifdef _NVHPC_CUDA
#include <cub/config.cuh>
#if CUB_VERSION >= 300000
#error "the simulator needs version 1 or 2 of Thrust and CUB"
#endif
#undef _NVHPC_CUDA
#include <cub/util_type.cuh>
#define _NVHPC_CUDA 1
#endif
