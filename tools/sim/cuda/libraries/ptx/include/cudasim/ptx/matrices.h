// What mma.h calls.
#ifndef CUDASIM_PTX_MATRICES_H
#define CUDASIM_PTX_MATRICES_H

#include "cudasim/builtin.h"

namespace cudasim::ptx {

enum class Number : unsigned char { Half, BFloat, Tf32, Float, Double, Int8, UInt8, Int };
/// In the product A * B + C, where A has m rows and k columns, and B has k rows and n columns.
enum class Role : unsigned char { A, B, C };

struct FragmentType {
    Role role;
    Number number;
    unsigned char m, n, k;
};

void load_matrix(FragmentType type, void* fragment, const void* matrix, unsigned stride,
                 bool by_rows);
void store_matrix(FragmentType type, const void* fragment, void* matrix, unsigned stride,
                  bool by_rows);
/// `sum` is the type of C, and `factor` the numbers of A and B.
void multiply(FragmentType sum, Number factor, Number result, void* d, const void* a, const void* b,
              const void* c, bool saturates);

/// Rounds to the nearest number with 10 bits of fraction, and a tie away from zero.
CUDASIM_PURE float to_tf32(float value) {
    const unsigned half_a_unit = __builtin_isfinite(value) ? 0x1000 : 0;
    return __builtin_bit_cast(float,
                              (__builtin_bit_cast(unsigned, value) + half_a_unit) & ~0x1fffU);
}

}  // namespace cudasim::ptx

#endif
