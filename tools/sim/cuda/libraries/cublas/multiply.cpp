#include "sim/cuda/libraries/cublas/multiply.hpp"

namespace cudasim::cublas {
namespace {

constexpr long kDepth = 256;       // How much of k is packed at once.
constexpr long kCachedRows = 128;  // That many packed rows of `a` stay in the cache.
constexpr long kTileWidth = 4;

/// Copies `depth` columns, so that each strip of `strip` rows can be read from start to end.
template <class T>
void pack(const Matrix& matrix, long first_column, long depth, long strip, std::vector<T>& packed) {
    packed.assign((matrix.height() + strip - 1) / strip * strip * depth, 0);
    for (long top = 0; top < matrix.height(); top += strip) {
        const long rows = std::min(strip, matrix.height() - top);
        for (long k = 0; k < depth; ++k) {
            for (long row = 0; row < rows; ++row)
                packed[top * depth + k * strip + row] = matrix.at(top + row, first_column + k);
        }
    }
}

/// A part of the product that fits the processor's vector registers.
template <class T>
struct Tile {
    using Lanes [[gnu::vector_size(16)]] = T;
    static constexpr long kLanes = 16 / sizeof(T);
    static constexpr long kHeight = 2 * kLanes;

    Tile(const T* a, const T* b, long depth) {
        for (long k = 0; k < depth; ++k, a += kHeight, b += kTileWidth) {
            const Lanes* column_of_a = reinterpret_cast<const Lanes*>(a);
#pragma GCC unroll 4
            for (long column = 0; column < kTileWidth; ++column) {
                sums[column][0] += column_of_a[0] * b[column];
                sums[column][1] += column_of_a[1] * b[column];
            }
        }
    }
    T at(long row, long column) const { return sums[column][row / kLanes][row % kLanes]; }

    Lanes sums[kTileWidth][2] = {};
};

template <class T>
std::vector<double> multiply_as(const Matrix& a, const Matrix& b) {
    const long m = a.height();
    const long n = b.width();
    std::vector<double> product(m * n);
    std::vector<T> packed_a;
    std::vector<T> packed_b;
    for (long k = 0; k < a.width(); k += kDepth) {
        const long depth = std::min(kDepth, a.width() - k);
        pack(a, k, depth, Tile<T>::kHeight, packed_a);
        pack(b.transposed(), k, depth, kTileWidth, packed_b);
        const auto add_tile = [&](long top, long left) {
            const Tile<T> tile(&packed_a[top * depth], &packed_b[left * depth], depth);
            for (long column = 0; column < std::min(kTileWidth, n - left); ++column) {
                for (long row = 0; row < std::min(Tile<T>::kHeight, m - top); ++row)
                    product[(left + column) * m + top + row] += tile.at(row, column);
            }
        };
        for (long first = 0; first < m; first += kCachedRows) {
            for (long left = 0; left < n; left += kTileWidth) {
                for (long top = first; top < std::min(first + kCachedRows, m);
                     top += Tile<T>::kHeight)
                    add_tile(top, left);
            }
        }
    }
    return product;
}

}  // namespace

std::vector<double> multiply(const Matrix& a, const Matrix& b) {
    const bool is_wide = a.type == CUDA_R_64F || a.type == CUDA_R_8I;
    return is_wide ? multiply_as<double>(a, b) : multiply_as<float>(a, b);
}

}  // namespace cudasim::cublas
