// The rules of tensor cores, asynchronous copies and inline PTX. {call} names the instruction.
#pragma once

#include "findings/message.hpp"

namespace findings::say {

ADVISED(NeedsShared, "{thread} gives {call} an address that is not in shared memory",
        "A GPU stops the kernel here, or uses the wrong memory. Give it a part of a __shared__ "
        "array. An asynchronous copy takes its destination first, and then its source.");
ADVISED(NeedsSharedAddress,
        "{thread} gives {call} a number that is not an address in the shared space",
        "An instruction with .shared does not take an ordinary pointer. Convert the pointer with "
        "__cvta_generic_to_shared, and count offsets from the result in bytes.");
ADVISED(BadCopySize, "{thread} asks {call} for a copy of {bytes} bytes that reads {read} of them",
        "A copy writes 4, 8 or 16 bytes, and cp.async.cg always 16. It reads at most that many, "
        "and fills the rest with zeros.");

ADVISED(
    MatrixArgumentsDiffer,
    "{thread} gives {call} another pointer, leading dimension or layout than lane 0 of its warp "
    "does",
    "The warp moves one matrix, so all of its lanes must give the same arguments. Compute them "
    "from the warp's number, such as threadIdx.x / 32.");
ADVISED(MatrixStride,
        "{thread} gives {call} a leading dimension of {stride}, which is not a multiple of "
        "{multiple}",
        "The rows or columns of a matrix must lie a multiple of 16 bytes apart. Pad the matrix, "
        "or copy each tile to shared memory first.");
ADVISED(MatrixStart,
        "{thread} gives {call} a matrix that starts at {element}, but byte {offset} is not a "
        "multiple of 32",
        "CUDA requires a matrix for WMMA to start at a multiple of 32 bytes. Start each tile at a "
        "multiple of its own size, and pad rows by a multiple of 16 bytes.");

}  // namespace findings::say
