// Thrust includes this, and needs nothing of it but what the runtime declares.
#include <cuda_runtime.h>
