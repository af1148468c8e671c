// CUB includes this. It uses the 8-bit floats only if they are declared, and here they are not.
#include <cuda_runtime.h>
