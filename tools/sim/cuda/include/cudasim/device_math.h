// The maths and the intrinsics that device code may call with no #include.
#pragma once

#include "math/bits.h"
#include "math/cache_hints.h"
#include "math/functions.h"
#include "math/min_max.h"
#include "math/packed.h"
#include "math/rounding.h"
