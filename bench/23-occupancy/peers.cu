// The peer is lesson 21's. The second header says which library to link.
#include "bench/21-matrix-multiply/peers.cu"  // NOLINT(bugprone-suspicious-include)

#include "bench/harness/cublas.hpp"
