// The CUDA runtime API and language, as the simulator models them.
//
// The public headers use include guards, not `#pragma once`: the driver preprocesses a source with
// only the macros of the precompiled header, so it is the guards that keep them from coming twice.
#ifndef CUDASIM_CUDA_RUNTIME_H
#define CUDASIM_CUDA_RUNTIME_H

#ifndef __cplusplus
#error "the simulator does not model CUDA calls from C; compile this file as C++"
#endif

// clang-tidy reads a .cu file as plain C++.
#if !defined(__CUDACC__) && !defined(__clang_analyzer__) && !defined(CUDASIM_HOST_ONLY)
#define CUDASIM_HOST_ONLY
#endif

// nvcc makes these visible with no #include, and programs rely on it.
#include <assert.h>
#include <limits.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cudasim/fills.h"
#include "cudasim/graph_api.h"
#include "cudasim/hints.h"
#include "cudasim/not_modelled.h"
#include "cudasim/runtime_api.h"
#include "cudasim/texture_api.h"

// Programs test the include guards of NVIDIA's headers to see what they may use.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__

#define CUDART_VERSION 13000
#define CUDA_VERSION 13000
#define CUDARTAPI
#define CUDART_CB

// The rewriter acts on these words. To the compiler they mean nothing.
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)
#define __maxnreg__(count)
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#ifndef __clang__
#define __builtin_assume(condition) ((void)0)
#endif

// Plain C++ files only call the runtime, and compile faster without the device's half.
#ifndef CUDASIM_HOST_ONLY
#include "cudasim/atomics.h"
#include "cudasim/device_math.h"
#include "cudasim/kernel.h"
#include "cudasim/launch_config.h"
#include "cudasim/ptx.h"
#include "cudasim/sides.h"
#include "cudasim/synchronization.h"
#include "cudasim/texture_fetch.h"
#include "cudasim/variables.h"

// They are const because reads of const data are not instrumented. The scheduler changes them.
extern "C" const uint3 threadIdx;
extern "C" const uint3 blockIdx;
extern "C" const dim3 blockDim;
extern "C" const dim3 gridDim;
extern "C" const int warpSize;  // As under nvcc, it is no constant expression.

// Calls to it must stay calls, and only the compiler's built-in form has its format checked.
#ifdef __CUDACC__
extern "C" int printf(const char* format, ...) __attribute__((format(printf, 1, 2)));
#endif
#endif

#endif
