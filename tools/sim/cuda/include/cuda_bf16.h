// bfloat16 and its pair type: floats of 16 bits that have the range of a float.
#ifndef CUDASIM_CUDA_BF16_H
#define CUDASIM_CUDA_BF16_H

#include <cuda_fp16.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
#define __CUDA_BF16_TYPES_EXIST__

#define CUDASIM_FORMAT cudasim::float16::Format::BFloat
#define CUDASIM_ONE __nv_bfloat16
#define CUDASIM_PAIR __nv_bfloat162
#define CUDASIM_RAW __nv_bfloat16_raw
#define CUDASIM_RAW_PAIR __nv_bfloat162_raw
#define CUDASIM_OTHER __half
#define CUDASIM_DOUBLED __bfloat162bfloat162
#define CUDASIM_NAMED(before, after) before##bfloat16##after
#include "cudasim/float16/define.h"

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)

CUDASIM_ACCESS __half::__half(const __nv_bfloat16& other) : __half(float(other)) {}
CUDASIM_ACCESS __nv_bfloat16::__nv_bfloat16(const __half& other) : __nv_bfloat16(float(other)) {}

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
// NOLINTEND(bugprone-reserved-identifier)

#endif
