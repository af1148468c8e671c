// How the checker sees the functions that stand in for a GPU's instructions.
#ifndef CUDASIM_BUILTIN_H
#define CUDASIM_BUILTIN_H

// A function of its arguments alone. It is left uninstrumented, so that the `if` inside min() is
// not counted as a branch of the learner's kernel.
#ifdef __clang__
#define CUDASIM_PURE inline __attribute__((no_sanitize("thread", "coverage")))
#else
#define CUDASIM_PURE inline __attribute__((no_sanitize("thread"), no_sanitize_coverage))
#endif

// A function that reads or writes through the caller's pointers. It is inlined, so that the access
// is checked and belongs to the caller's line.
#define CUDASIM_ACCESS inline __attribute__((always_inline, artificial))

#endif
