// half and half2: floats of 16 bits, with 5 of them for the exponent.
#ifndef CUDASIM_CUDA_FP16_H
#define CUDASIM_CUDA_FP16_H

#include <cuda_runtime.h>

#include "cudasim/float16/numbers.h"
#ifdef CUDASIM_HOST_ONLY
#include "cudasim/math/rounding.h"
#endif

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
#define __CUDA_FP16_TYPES_EXIST__
struct __nv_bfloat16;

#define CUDASIM_FORMAT cudasim::float16::Format::Half
#define CUDASIM_ONE __half
#define CUDASIM_PAIR __half2
#define CUDASIM_RAW __half_raw
#define CUDASIM_RAW_PAIR __half2_raw
#define CUDASIM_OTHER __nv_bfloat16
#define CUDASIM_DOUBLED __half2half2
#define CUDASIM_NAMED(before, after) before##half##after
#include "cudasim/float16/define.h"

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)

using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;
// NOLINTEND(bugprone-reserved-identifier)

#endif
