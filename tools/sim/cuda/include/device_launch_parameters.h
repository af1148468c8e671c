// The simulator keeps all that it models in one header.
#include <cuda_runtime.h>
