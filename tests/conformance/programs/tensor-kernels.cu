// Whole kernels as tutorials write them: two tiled products and flash attention. The products must
// have the bits that a GPU gives, and attention must be close to a plain computation.
#include <mma.h>

#include <cmath>
#include <vector>

#include "samples.cuh"

#ifndef SIZE
#define SIZE 128
#endif

using namespace nvcuda;
constexpr int kSize = SIZE, kTile = 64;

/// Four warps. Each makes a quarter of a tile of A * B.
__global__ void wmma_product(const half* a, const half* b, float* c) {
    constexpr int kStride = kTile + 8;
    __shared__ __align__(32) half left[kTile][kStride], right[kTile][kStride];
    const int top = blockIdx.y * kTile, start = blockIdx.x * kTile;
    const int row = threadIdx.x / 64 * 32, column = threadIdx.x / 32 % 2 * 32;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[2][2];
    for (int i = 0; i < 4; ++i) wmma::fill_fragment(sums[i / 2][i % 2], 0.0f);
    for (int k = 0; k < kSize; k += kTile) {
        for (int i = threadIdx.x; i < kTile * kTile; i += blockDim.x) {
            left[i / kTile][i % kTile] = a[(top + i / kTile) * kSize + k + i % kTile];
            right[i / kTile][i % kTile] = b[(k + i / kTile) * kSize + start + i % kTile];
        }
        __syncthreads();
        for (int step = 0; step < kTile; step += 16) {
            wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> x[2];
            wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> y[2];
            for (int i = 0; i < 2; ++i) {
                wmma::load_matrix_sync(x[i], &left[row + 16 * i][step], kStride);
                wmma::load_matrix_sync(y[i], &right[step][column + 16 * i], kStride);
            }
            for (int i = 0; i < 4; ++i)
                wmma::mma_sync(sums[i / 2][i % 2], x[i / 2], y[i % 2], sums[i / 2][i % 2]);
        }
        __syncthreads();
    }
    for (int i = 0; i < 4; ++i) {
        float* corner = c + (top + row + i / 2 * 16) * kSize + start + column + i % 2 * 16;
        wmma::store_matrix_sync(corner, sums[i / 2][i % 2], kSize, wmma::mem_row_major);
    }
}

/// A tile of 64 by 64 halves is swizzled, so that ldmatrix has no bank conflicts.
constexpr unsigned kTileBytes = kTile * kTile * sizeof(half);
__device__ unsigned place(unsigned tile, int row, int column) {
    return (tile + row * 128 + column * 2) ^ row % 8 * 16;
}

__device__ void start_tile(unsigned tile, const half* from, int stride) {
    for (int i = threadIdx.x * 8; i < kTile * kTile; i += blockDim.x * 8) {
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(place(tile, i / 64, i % 64)),
                     "l"(from + i / 64 * stride + i % 64));
    }
}

template <bool transposed>
__device__ void load_square(unsigned (&r)[4], unsigned tile, int row, int column) {
    const unsigned from = place(tile, row + threadIdx.x % 16, column + threadIdx.x % 32 / 16 * 8);
    if constexpr (transposed) {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                     : "r"(from));
    } else {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                     : "r"(from));
    }
}

__device__ void mma(float (&c)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

/// Adds the product of 16 columns of the warp's rows with the 16 rows of `tile` from `row` on.
__device__ void add_product(float (&sums)[8][4], const unsigned (&a)[4], unsigned tile, int row) {
    for (int j = 0; j < 8; j += 2) {
        unsigned b[4];
        load_square<true>(b, tile, row, 8 * j);
        mma(sums[j], a, b[0], b[1]);
        mma(sums[j + 1], a, b[2], b[3]);
    }
}

/// Each of four warps has 16 rows of a tile.
__device__ void store_tile(float* to, int stride, const float (&sums)[8][4]) {
    to += (threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4) * stride + threadIdx.x % 4 * 2;
    for (int i = 0; i < 16; ++i) {
        const float* pair = sums[i / 2] + i % 2 * 2;
        *(float2*)(to + i % 2 * 8 * stride + i / 2 * 8) = {pair[0], pair[1]};
    }
}

/// Copies the next two tiles while it multiplies these.
__global__ void mma_product(const half* a, const half* b, float* c) {
    extern __shared__ __align__(128) half tiles[];
    const unsigned first = __cvta_generic_to_shared(tiles);
    const auto stage = [&](int k) { return first + k / kTile % 2 * 2 * kTileBytes; };
    float sums[8][4] = {};
    for (int k = -kTile; k < kSize; k += kTile) {
        if (const int next = k + kTile; next < kSize) {
            start_tile(stage(next), a + blockIdx.y * kTile * kSize + next, kSize);
            start_tile(stage(next) + kTileBytes, b + next * kSize + blockIdx.x * kTile, kSize);
        }
        asm volatile("cp.async.commit_group;");
        if (k < 0) continue;
        asm volatile("cp.async.wait_group 1;" ::: "memory");
        __syncthreads();
        for (int step = 0; step < kTile; step += 16) {
            unsigned left[4];
            load_square<false>(left, stage(k), threadIdx.x / 32 * 16, step);
            add_product(sums, left, stage(k) + kTileBytes, step);
        }
        __syncthreads();
    }
    store_tile(c + blockIdx.y * kTile * kSize + blockIdx.x * kTile, kSize, sums);
}

__device__ float power_of_two(float x) {
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

/// One head of 64 numbers, with the softmax in base 2.
__global__ void attention(const half* q, const half* k, const half* v, float* out) {
    __shared__ __align__(128) half tiles[3][kTile * kTile];
    const unsigned queries = __cvta_generic_to_shared(tiles);
    const unsigned keys = queries + kTileBytes, values = keys + kTileBytes;
    start_tile(queries, q + blockIdx.x * kTile * kTile, kTile);
    float sums[8][4] = {}, largest[2] = {-INFINITY, -INFINITY}, total[2] = {};
    for (int first = 0; first < kSize; first += kTile) {
        start_tile(keys, k + first * kTile, kTile);
        start_tile(values, v + first * kTile, kTile);
        asm volatile("cp.async.wait_all;" ::: "memory");
        __syncthreads();
        float scores[8][4] = {};
        unsigned a[4], b[4];
        for (int step = 0; step < kTile; step += 16) {
            load_square<false>(a, queries, threadIdx.x / 32 * 16, step);
            for (int j = 0; j < 8; j += 2) {
                load_square<false>(b, keys, 8 * j, step);
                mma(scores[j], a, b[0], b[2]);
                mma(scores[j + 1], a, b[1], b[3]);
            }
        }
        for (int row = 0; row < 2; ++row) {
            float most = largest[row];
            for (int i = 0; i < 16; ++i) most = fmaxf(most, scores[i / 2][2 * row + i % 2]);
            for (int lane : {1, 2}) most = fmaxf(most, __shfl_xor_sync(~0U, most, lane));
            const float shrink = power_of_two(largest[row] - most);
            largest[row] = most;
            total[row] *= shrink;
            for (int i = 0; i < 16; ++i) {
                float& score = scores[i / 2][2 * row + i % 2];
                total[row] += score = power_of_two(score - most);
                sums[i / 2][2 * row + i % 2] *= shrink;
            }
        }
        for (int j = 0; j < 8; j += 2) {
            for (int i = 0; i < 4; ++i) {
                const float* pair = scores[j + i / 2] + i % 2 * 2;
                reinterpret_cast<half2&>(a[i]) = __floats2half2_rn(pair[0], pair[1]);
            }
            add_product(sums, a, values, 8 * j);
        }
        __syncthreads();
    }
    for (float& sum : total) {
        for (int lane : {1, 2}) sum += __shfl_xor_sync(~0U, sum, lane);
    }
    for (int i = 0; i < 32; ++i) sums[i / 4][i % 4] /= total[i % 4 / 2];
    store_tile(out + blockIdx.x * kTile * kTile, kTile, sums);
}

/// For one query in each 9.
bool is_attention(const half* q, const half* k, const half* v, const float* out) {
    bool is_close = true;
    for (int row = 0; row < kSize; row += 9) {
        double total = 0, sums[kTile] = {};
        for (int key = 0; key < kSize; ++key) {
            double score = 0;
            for (int i = 0; i < kTile; ++i)
                score += float(q[row * kTile + i]) * float(k[key * kTile + i]);
            total += score = std::exp2(score);
            for (int i = 0; i < kTile; ++i) sums[i] += score * float(v[key * kTile + i]);
        }
        for (int i = 0; i < kTile; ++i)
            is_close &= std::abs(sums[i] / total - out[row * kTile + i]) < 1e-3;
    }
    return is_close;
}

int main() {
    constexpr int kCount = kSize * kSize;
    std::vector<half> numbers(2 * kCount);
    for (int i = 0; i < 2 * kCount; ++i) numbers[i] = int(scattered(i)) * 0x1p-31f;
    OnDevice<half, 2 * kCount> in(numbers.data());
    OnDevice<float, kCount> first, second, out;
    const dim3 grid(kSize / kTile, kSize / kTile);
    wmma_product<<<grid, 128>>>(in.data, in.data + kCount, first.data);
    show_checksum("WMMA", first);
    mma_product<<<grid, 128, 4 * kTileBytes>>>(in.data, in.data + kCount, second.data);
    show_checksum("mma", second);

    constexpr int kHead = kSize * kTile;
    attention<<<grid.x, 128>>>(in.data, in.data + kHead, in.data + 2 * kHead, out.data);
    std::vector<float> result(kHead);
    cudaMemcpy(result.data(), out.data, kHead * sizeof(float), cudaMemcpyDeviceToHost);
    VALUE(is_attention(&numbers[0], &numbers[kHead], &numbers[2 * kHead], result.data()));
}
