// Thrust draws other normal numbers under nvc++ than under nvcc. These must be nvcc's.
#pragma push_macro("_NVHPC_CUDA")
#undef _NVHPC_CUDA
#include_next <thrust/random/detail/normal_distribution_base.h>
#pragma pop_macro("_NVHPC_CUDA")
