// The task: sort n ints, from the smallest to the largest. n is from 0 to 2^30.
//
//   launch_compact  copies the positive keys of in to kept, in their order, and stores how many
//                   there are in count[0]
//   launch_count    counts the digits of each tile. The table has a row for each of the 2^bits
//                   values of the digit, and n / tile_size() + 2 columns, of which the last is zero.
//   launch_split    is a stable sort by one bit
//   launch_digit    is a stable sort by the eight bits from bit `shift` upwards
//   launch          sorts by the whole key. It may use the n elements of spare as it likes.
//
// A digit is taken from the key with its sign bit flipped. No two arrays overlap. work has
// work_length(n) elements, and does not start at zero.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "common/gpu.hpp"

// Enough for a table of 256 rows, if a tile has at least 1024 keys.
inline std::size_t work_length(int n) { return 256 * (static_cast<std::size_t>(n) / 1024 + 2); }

// How many keys one block takes.
int tile_size();

#ifdef WORKBOOK_OPENCL
using workbook::Gpu;
void launch_compact(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& kept,
                    const cl::Buffer& count, const cl::Buffer& work, int n);
void launch_count(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& table, int n, int shift,
                  int bits);
void launch_split(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out,
                  const cl::Buffer& work, int n, int bit);
void launch_digit(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out,
                  const cl::Buffer& work, int n, int shift);
void launch(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out, const cl::Buffer& spare,
            const cl::Buffer& work, int n);
#else
void launch_compact(const int* in, int* kept, int* count, int* work, int n);
void launch_count(const int* in, int* table, int n, int shift, int bits);
void launch_split(const int* in, int* out, int* work, int n, int bit);
void launch_digit(const int* in, int* out, int* work, int n, int shift);
void launch(const int* in, int* out, int* spare, int* work, int n);
#endif

// The same on the CPU.
inline std::vector<int> reference_compact(const std::vector<int>& in) {
    std::vector<int> kept;
    for (const int key : in) {
        if (key > 0) kept.push_back(key);
    }
    return kept;
}

// Adding 2^31 to a key has the same effect as flipping its sign bit.
inline long long reference_digit(int key, int shift, int bits) {
    return (key + (1LL << 31)) / (1LL << shift) % (1LL << bits);
}

inline std::vector<int> reference_table(const std::vector<int>& in, int shift, int bits) {
    const std::size_t columns = in.size() / tile_size() + 2;
    std::vector<int> table(columns << bits);
    for (std::size_t i = 0; i < in.size(); ++i) {
        ++table[reference_digit(in[i], shift, bits) * columns + i / tile_size()];
    }
    return table;
}

inline std::vector<int> reference_sort(std::vector<int> keys, int shift, int bits) {
    std::stable_sort(keys.begin(), keys.end(), [=](int a, int b) {
        return reference_digit(a, shift, bits) < reference_digit(b, shift, bits);
    });
    return keys;
}
