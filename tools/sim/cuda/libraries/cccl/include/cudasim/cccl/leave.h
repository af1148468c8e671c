// See enter.h.
#undef _NVHPC_CUDA
#pragma pop_macro("__CUDA_ARCH__")
