// half and bfloat16. Each function is given special and scattered values, and its results are
// printed as a checksum.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "samples.cuh"

#ifndef SAMPLES
#define SAMPLES 400
#endif

/// The first samples pair zeros, ones, infinities, NaNs and extremes with one another.
__device__ unsigned sample(unsigned i, unsigned operand) {
    const unsigned short special[] = {0,      0x8000, 1,      0x3c00, 0xbf80, 0x7bff,
                                      0x7c00, 0xfc00, 0x7f7f, 0x7f80, 0xff80, 0xffc1};
    const unsigned mixed = scattered(i * 3 + operand);
    if (i < 144) return (mixed & 0xffff0000) | special[(operand == 1 ? i / 12 : i + operand) % 12];
    return i % 2 == 0 ? mixed : (mixed & 0x87ff87ff) | 0x38003800;  // Of similar sizes.
}

#define SUM(...)                                                                             \
    {                                                                                        \
        Checksum sum{#__VA_ARGS__};                                                          \
        for (unsigned i = 0; i < SAMPLES; ++i) {                                             \
            const unsigned* word = words + 3 * i;                                            \
            [[maybe_unused]] const Pair p = *(Pair*)word, q = *(Pair*)(word + 1),            \
                                        r = *(Pair*)(word + 2);                              \
            [[maybe_unused]] const One a = p.x, b = q.x, c = r.x;                            \
            [[maybe_unused]] const float f = __uint_as_float(word[0] << 16 | word[1] >> 16); \
            sum.add(__VA_ARGS__);                                                            \
        }                                                                                    \
        sum.show();                                                                          \
    }
#define IN_FOUR_WAYS(name, argument) \
    SUM(name##_rn(argument))         \
    SUM(name##_rz(argument)) SUM(name##_ru(argument)) SUM(name##_rd(argument))

__global__ void fill(unsigned* words) {
    for (unsigned i = 0; i < 3 * SAMPLES; ++i) words[i] = sample(i / 3, i % 3);
}

// clang-format off
template <class One, class Pair>
__global__ void arithmetic(const unsigned* words) {
    SUM(a + b) SUM(a - b) SUM(a * b) SUM(a / b) SUM(-a) SUM(p + q) SUM(p * q) SUM(p / q)
    SUM(__hadd_sat(a, b)) SUM(__hsub2_sat(p, q)) SUM(__hmul2_rn(p, q)) SUM(__habs2(p))
    SUM(__hfma(a, b, c)) SUM(__hfma2(p, q, r)) SUM(__hfma_sat(a, b, c)) SUM(__hfma2_relu(p, q, r))
    SUM(__hcmadd(p, q, r)) SUM(__hmin(a, b)) SUM(__hmax2(p, q)) SUM(__hmax_nan(a, b))
    SUM(a == b) SUM(a != b) SUM(a <= b) SUM(p != q) SUM(p > q) SUM(__hne(a, b)) SUM(__hltu(a, b))
    SUM(__hge2(p, q)) SUM(__hequ2_mask(p, q)) SUM(__hble2(p, q)) SUM(__hisnan2(p)) SUM(__hisinf(a))
    SUM(htrunc(a)) SUM(hceil(a)) SUM(h2floor(p)) SUM(hrint(a))
    SUM(hsqrt(a)) SUM(hrsqrt(a)) SUM(h2rcp(p)) SUM(hexp(a)) SUM(h2exp2(p)) SUM(hexp10(a))
    SUM(hlog(a)) SUM(hlog2(a)) SUM(hlog10(a)) SUM(hsin(a)) SUM(hcos(a)) SUM(htanh(a))
    SUM(One(f)) SUM(One(f * 1.0000001)) SUM(One(int(word[0]) >> i % 24)) SUM(float(a))
    SUM(int(a)) SUM((unsigned char)a) SUM(short(a)) SUM((unsigned long long)a) SUM(bool(a))
    SUM(__lowhigh2highlow(p)) SUM(__high2float(p))
}

__global__ void half_conversions(const unsigned* words) {
    using One = half;
    using Pair = half2;
    IN_FOUR_WAYS(__float2half, f) IN_FOUR_WAYS(__int2half, int(word[0]) >> i % 24)
    IN_FOUR_WAYS(__half2int, a) IN_FOUR_WAYS(__half2ushort, a)
    SUM(__floats2half2_rn(f, 1 / f)) SUM(__half22float2(p)) SUM(__half2half2(a))
    SUM(__lows2half2(p, q)) SUM(__highs2half2(p, q)) SUM(__high2half2(p)) SUM(nv_bfloat16(a))
}

__global__ void bfloat_conversions(const unsigned* words) {
    using One = nv_bfloat16;
    using Pair = nv_bfloat162;
    IN_FOUR_WAYS(__float2bfloat16, f) IN_FOUR_WAYS(__ll2bfloat16, *word * 0x100000001LL)
    IN_FOUR_WAYS(__bfloat162ll, a)
    SUM(__float22bfloat162_rn({f, 1 / f})) SUM(__bfloat1622float2(p)) SUM(half(a))
    SUM(__halves2bfloat162(a, b)) SUM(__low2bfloat16(p))
}
// clang-format on

template <class One, class Pair>
__global__ void together(Pair* sums) {
    One own = threadIdx.x;
    ++own;
    Pair pair(own, __shfl_xor_sync(~0U, own, 1));
    pair += __shfl_down_sync(~0U, pair, 16);
    if (threadIdx.x == 2) printf("shuffled: %g %g\n", __low2float(pair), __high2float(pair));
    atomicAdd(&sums[0].y, One(0.5f));
    atomicAdd(&sums[1], Pair(1, -2));
    __syncthreads();
    if (threadIdx.x != 0) return;
    const Pair last = __ldcg(&sums[1]);
    printf("sums: %g %g %g %g\n", float(sums[0].x), float(sums[0].y), float(last.x), float(last.y));
}

int main() {
    allow_long_output();
    OnDevice<unsigned, 3 * SAMPLES> words;
    OnDevice<half2, 2> half_sums;
    OnDevice<nv_bfloat162, 2> bfloat_sums;
    fill<<<1, 1>>>(words.data);
    arithmetic<half, half2><<<1, 1>>>(words.data);
    half_conversions<<<1, 1>>>(words.data);
    together<half><<<1, 32>>>(half_sums.data);
    arithmetic<nv_bfloat16, nv_bfloat162><<<1, 1>>>(words.data);
    bfloat_conversions<<<1, 1>>>(words.data);
    together<nv_bfloat16><<<1, 32>>>(bfloat_sums.data);
    CALL(cudaDeviceSynchronize());
    VALUE(float(half(0.1f) * half(3)));
    VALUE(float(nv_bfloat16(0.1) + CUDART_ONE_BF16));
    VALUE(__half_raw(half(65519)).x);
    VALUE(sizeof(half2) + alignof(nv_bfloat162));
}
