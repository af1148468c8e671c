// Asynchronous copies from global to shared memory.
#include "cuda_pipeline_primitives.h"
