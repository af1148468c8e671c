// The PTX instructions of a single thread, and asynchronous copies.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>

#include <cuda/pipeline>

#include "samples.cuh"

namespace cg = cooperative_groups;

constexpr int kSamples = 300;

/// The first samples pair extremes of floats and integers. Others are small, or of similar sizes.
__device__ unsigned sample(unsigned i, unsigned operand) {
    const unsigned special[] = {0,          0x80000000, 1,          0x3f800000, 0xbfc00000,
                                0x7f7fffff, 0x7f800000, 0xff800000, 0x7fffffff, 0xffffffff};
    const unsigned mixed = scattered(i * 3 + operand);
    if (i < 100) return special[(operand == 1 ? i / 10 : i + operand) % 10];
    if (i % 4 == 0) return operand == 0 ? mixed : mixed % 40;
    return i % 4 == 1 ? mixed : (mixed & 0x81ff87ff) | 0x40003800;
}

/// %0 is a 32-bit result, %1 a 64-bit one, %2 a 16-bit one and %3 a float. Then come three words,
/// the same as floats, two 64-bit numbers, and a 16-bit one.
#define TRY(text)                                                                                \
    {                                                                                            \
        Checksum sum{text};                                                                      \
        for (unsigned i = 0; i < kSamples; ++i) {                                                \
            const unsigned a = words[3 * i], b = words[3 * i + 1], c = words[3 * i + 2];         \
            unsigned word = 0;                                                                   \
            unsigned long long wide = 0;                                                         \
            unsigned short narrow = 0;                                                           \
            float real = 0;                                                                      \
            asm("{" text ";}"                                                                    \
                : "+r"(word), "+l"(wide), "+h"(narrow), "+f"(real)                               \
                : "r"(a), "r"(b), "r"(c), "f"(__uint_as_float(a)), "f"(__uint_as_float(b)),      \
                  "f"(__uint_as_float(c)), "l"(a * 0x100000001ULL), "l"(b * 0x100000000ULL + c), \
                  "h"((unsigned short)a), "n"(0xe8));                                            \
            sum.add(word + wide + narrow + __float_as_uint(real));                               \
        }                                                                                        \
        sum.show();                                                                              \
    }

__global__ void fill(unsigned* words) {
    for (unsigned i = 0; i < 3 * kSamples; ++i) words[i] = sample(i / 3, i % 3);
}

// clang-format off
__global__ void integers(const unsigned* words) {
    TRY("add.s32 %0, %4, -7") TRY("sub.u64 %1, %10, %11") TRY("mul.lo.s32 %0, %4, %5")
    TRY("mul.hi.s32 %0, %4, %5") TRY("mul.hi.u64 %1, %10, %11") TRY("mul.wide.s32 %1, %4, %5")
    TRY("mad.lo.u32 %0, %4, %5, %6") TRY("mad.wide.u32 %1, %4, %5, %10") TRY("div.s32 %0, %4, 7")
    TRY("rem.u32 %0, %4, 0x1fU") TRY("min.s32 %0, %4, %5") TRY("max.u32 %0, %4, %5")
    TRY("abs.s32 %0, %4") TRY("neg.s16 %2, %12") TRY("and.b32 %0, %4, %5")
    TRY("or.b64 %1, %10, %11") TRY("xor.b32 %0, %4, %5") TRY("not.b16 %2, %12")
    TRY("shl.b32 %0, %4, %5") TRY("shr.s32 %0, %4, %5") TRY("shr.u64 %1, %10, %5")
    TRY("lop3.b32 %0, %4, %5, %6, %13") TRY("prmt.b32 %0, %4, %5, %6") TRY("popc.b64 %0, %11")
    TRY("clz.b32 %0, %5") TRY("brev.b32 %0, %4") TRY("bfe.u32 %0, %4, %5, %6")
    TRY("bfe.s32 %0, %4, %5, %6") TRY("bfi.b32 %0, %4, 0x5a5a5a5a, %5, %6")
    TRY("mov.b64 %1, {%4, %5}") TRY("mov.b32 {_, %2}, %4") TRY("mov.b32 %3, %4")
    TRY(".reg .pred p, q; setp.lt.s32 p, %4, %5; setp.hs.u32 q, %4, %6; and.pred p, p, q;"
        "@p mov.u32 %0, 1; @!q mov.u32 %0, 2")
    TRY(".reg .u32 t<2>; mul.lo.u32 t0, %4, %4; add.u32 t1, t0, %5; mov.u32 %0, t1")
}

__global__ void reals(const unsigned* words) {
    TRY("add.f32 %3, %7, %8") TRY("sub.rn.ftz.f32 %3, %7, %8") TRY("mul.sat.f32 %3, %7, %8")
    TRY("add.rz.f32 %3, %7, %8") TRY("mul.rp.f32 %3, %7, 0f3FB8AA3B") TRY("fma.rm.f32 %3, %7, %8, %9")
    TRY("fma.rn.f32 %3, %7, %8, 1.5") TRY("div.rn.f32 %3, %7, %8") TRY("sqrt.rn.f32 %3, %7")
    TRY("rcp.rn.f32 %3, %7") TRY("min.f32 %3, %7, %8") TRY("max.NaN.f32 %3, %7, %8")
    TRY("add.f16x2 %0, %4, %5") TRY("fma.rn.relu.f16x2 %0, %4, %5, %6") TRY("mul.f16 %2, %12, %12")
    TRY("fma.rn.bf16x2 %0, %4, %5, %6") TRY("max.bf16x2 %0, %4, %5")
    TRY(".reg .pred p; setp.gtu.f32 p, %7, %8; selp.b32 %0, %4, %5, p")
    TRY(".reg .pred p; setp.ne.f32 p, %7, %8; selp.u32 %0, 1, 0, p")
    TRY(".reg .f64 d; cvt.f64.f32 d, %7; mul.f64 d, d, 0d3FD5555555555555; cvt.rzi.s32.f64 %0, d")
    TRY("cvt.rn.f16.f32 %2, %7") TRY("cvt.rz.bf16.f32 %2, %7") TRY("cvt.f32.f16 %3, %12")
    TRY("cvt.rn.f16x2.f32 %0, %7, %8") TRY("cvt.rn.relu.bf16x2.f32 %0, %7, %8")
    TRY("cvt.rna.tf32.f32 %0, %7") TRY("cvt.rni.s32.f32 %0, %7") TRY("cvt.rni.sat.s8.f32 %0, %7")
    TRY("cvt.rmi.f32.f32 %3, %7") TRY("cvt.rpi.u64.f32 %1, %7") TRY("cvt.rn.f32.s32 %3, %4")
    TRY("cvt.rz.f32.u64 %3, %10") TRY("cvt.s64.s32 %1, %4") TRY("cvt.u32.u64 %0, %11")
    TRY("cvt.sat.u8.s32 %0, %4") TRY("cvt.sat.f32.f32 %3, %7")
}
// clang-format on

/// The last bits of these differ between cards.
#define APPROXIMATE(name)                        \
    for (const float x : {0.75f, 2.5f}) {        \
        float y;                                 \
        asm(name " %0, %1;" : "=f"(y) : "f"(x)); \
        printf(name " %g = %.3f\n", x, y);       \
    }

__global__
    void approximations(){APPROXIMATE("ex2.approx.ftz.f32") APPROXIMATE("lg2.approx.f32")
                              APPROXIMATE("tanh.approx.f32") APPROXIMATE("sin.approx.f32")
                                  APPROXIMATE("cos.approx.f32") APPROXIMATE("rcp.approx.ftz.f32")
                                      APPROXIMATE("rsqrt.approx.f32") APPROXIMATE("neg.f32")}

#define SPECIAL(name)                                      \
    asm volatile("mov.u32 %0, %%" name ";" : "=r"(value)); \
    if (prints) printf(name " = %x\n", value);

__global__ void registers() {
    const bool prints = threadIdx.x == 5 && threadIdx.y == 2 && blockIdx.z == 1;
    unsigned value;
    // clang-format off
    SPECIAL("laneid") SPECIAL("tid.y") SPECIAL("ntid.x") SPECIAL("ctaid.z") SPECIAL("nctaid.z")
    SPECIAL("lanemask_eq") SPECIAL("lanemask_lt") SPECIAL("lanemask_le") SPECIAL("lanemask_gt")
    SPECIAL("lanemask_ge") SPECIAL("dynamic_smem_size")
        // clang-format on
        asm("mov.u32 %0, %laneid;"
            : "=r"(value));
    asm volatile("bar.sync 0;");
    asm volatile("shfl.sync.bfly.b32 %0, %0, 3, 0x1f, 0xffffffff;" : "+r"(value));
    if (prints) VALUE(value);
    asm volatile(
        "{.reg .pred p; shfl.sync.up.b32 %0|p, %0, 6, 0x1800, -1; @!p add.u32 %0, %0, 100;}"
        : "+r"(value));
    if (prints) VALUE(value);
    asm volatile("shfl.sync.down.b32 %0, %0, 2, 31, -1; shfl.sync.idx.b32 %0, %0, 9, 0x101f, -1;"
                 : "+r"(value));
    if (prints) VALUE(value);
    asm volatile(
        "{.reg .pred p, q; setp.lt.u32 p, %0, 110; vote.sync.ballot.b32 %0, p, -1;"
        "vote.sync.all.pred q, p, -1; @q not.b32 %0, %0; vote.sync.any.pred q, p, -1;"
        "@q add.u32 %0, %0, 1; bar.warp.sync -1;}"
        : "+r"(value));
    if (prints) VALUE(value);
    asm volatile("activemask.b32 %0;" : "=r"(value));
    if (prints) VALUE(value);
}

__constant__ int constant = 7;

__global__ void loads_and_stores(unsigned* words, unsigned* out) {
    __shared__ __align__(16) unsigned tile[8];
    unsigned a, b, c, d = 5, place;
    asm volatile("ld.global.nc.L1::no_allocate.L2::128B.v4.u32 {%0, %1, %2, %3}, [%4 + 1600];"
                 : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
                 : "l"(words));
    asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }"
        : "=r"(place)
        : "l"(tile + 4));
    asm volatile("st.shared.v4.b32 [%0+-16], {%1, %2, %3, %4};" ::"r"(place), "r"(d), "r"(c),
                 "r"(b), "r"(a));
    asm volatile("ld.volatile.shared.s8 %0, [%1 + %2];" : "=r"(out[0]) : "r"(place - 16), "n"(3));
    asm volatile("ld.u16 %0, [%1];" : "=r"(out[1]) : "l"(tile + 1));
    asm volatile("st.global.cs.v2.u32 [%0], {%1, 9};" ::"l"(out + 2), "r"(tile[3]) : "memory");
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; @p ld.global.cg.u32 %0, [%1]; }"
                 : "+r"(out[3])
                 : "l"(words + 100000), "r"(0));
    asm volatile("prefetch.global.L2 [%0]; fence.acq_rel.gpu; membar.cta;" ::"l"(words));
    asm volatile("st.release.gpu.global.u32 [%0], 3; red.global.add.u32 [%0], 4;" ::"l"(out + 4)
                 : "memory");
    asm volatile("atom.global.cas.b32 %0, [%1], 7, 20;" : "=r"(out[5]) : "l"(out + 4) : "memory");
    asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(out[6]) : "l"(out + 4) : "memory");
    asm volatile("red.add.f32 [%0], %1;" ::"l"(out + 7), "f"(1.5f) : "memory");
    VALUE(place - __cvta_generic_to_shared(tile));
    VALUE(__cvta_shared_to_generic(place) == tile + 4);
    VALUE(__cvta_global_to_generic(__cvta_generic_to_global(out)) == out);
    const void* const pointers[] = {out, tile, &constant, &d};
    for (const void* each : pointers)
        VALUE(__isGlobal(each) + 2 * __isShared(each) + 4 * __isConstant(each) +
              8 * __isLocal(each));
}

__global__ void copies(const unsigned* words, unsigned* out) {
    __shared__ __align__(16) unsigned tile[8][128];
    const unsigned i = 4 * threadIdx.x;
    for (int j = 0; j < 32; ++j) tile[j / 4][i + j % 4] = 1;
    const auto to = [&](int row) { return unsigned(__cvta_generic_to_shared(&tile[row][i])); };
    const unsigned* from = words + 400 + i;
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], %2;" ::"r"(to(0)), "l"(from),
                 "n"(16));
    asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;" ::"r"(to(1)), "l"(from),
                 "r"(threadIdx.x % 9));
    asm volatile("cp.async.commit_group;\n" ::);
    asm volatile(
        "{.reg .pred p; setp.eq.u32 p, %2, 0; cp.async.ca.shared.global [%0], [%1], 4, p;}" ::"r"(
            to(2)),
        "l"(from), "r"(threadIdx.x % 2));
    asm volatile("cp.async.commit_group; cp.async.wait_group %0;" ::"n"(1) : "memory");
    tile[1][i] += tile[0][i];
    asm volatile("cp.async.wait_all;" ::: "memory");
    __pipeline_memcpy_async(&tile[3][i], from, 16, 5);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    const cg::thread_block block = cg::this_thread_block();
    block.sync();
    cg::memcpy_async(block, tile[4], words + 500, 100 * sizeof(unsigned));
    cg::memcpy_async(block, tile[5] + 1, 50, words + 600, 70);
    cg::wait_prior<1>(block);
    const unsigned early = tile[4][127 - i];
    cg::memcpy_async(cg::tiled_partition<16>(block), (char*)tile[6 + threadIdx.x / 16] + 1,
                     (const char*)(words + 700), 41);
    cg::wait(block);
    for (int j = 0; j < 32; ++j) out[32 * threadIdx.x + j] = tile[j / 4][127 - i - j % 4] + early;
}

/// libcu++'s copies: with a thread's own pipeline, with a barrier, and with shared pipelines.
__global__ void pipelines(const unsigned* words, unsigned* out) {
    constexpr auto kScope = cuda::thread_scope_block;
    __shared__ __align__(16) unsigned stages[2][64];
    __shared__ cuda::barrier<kScope> barrier;
    __shared__ cuda::pipeline_shared_state<kScope, 2> states[2];
    const cg::thread_block block = cg::this_thread_block();
    const unsigned i = threadIdx.x;
    unsigned sum = 0;

    auto own = cuda::make_pipeline();
    for (int stage = 0; stage < 2; ++stage) {
        own.producer_acquire();
        cuda::memcpy_async(&stages[stage][i], words + 300 + 64 * stage + i, 4, own);
        own.producer_commit();
    }
    own.consumer_wait();
    sum += stages[0][i];
    own.consumer_release();
    cuda::pipeline_consumer_wait_prior<0>(own);
    sum += 3 * stages[1][i];

    if (i == 0) init(&barrier, block.size());
    block.sync();
    cuda::memcpy_async(block, stages[0], words + 500, cuda::aligned_size_t<16>(256), barrier);
    barrier.arrive_and_wait();
    sum += 5 * stages[0][63 - i];

    auto unified = cuda::make_pipeline(block, &states[0]);
    for (int round = 0, fetched = 0; round < 5; ++round) {
        for (; fetched < min(round + 2, 5); ++fetched) {
            unified.producer_acquire();
            cuda::memcpy_async(block, stages[fetched % 2], words + 400 + 64 * fetched, 256,
                               unified);
            unified.producer_commit();
        }
        unified.consumer_wait();
        sum = 7 * sum + stages[round % 2][63 - i];
        unified.consumer_release();
    }

    const bool produces = i < 32;
    auto split = cuda::make_pipeline(
        block, &states[1],
        produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
    for (int round = 0; round < 5; ++round) {
        if (produces) {
            split.producer_acquire();
            cuda::memcpy_async(&stages[round % 2][i], words + 600 + 32 * round + i, 4, split);
            split.producer_commit();
        } else {
            split.consumer_wait();
            sum = 7 * sum + stages[round % 2][63 - i];
            split.consumer_release();
        }
    }
    block.sync();
    out[i] = sum;
}

int main() {
    allow_long_output();
    OnDevice<unsigned, 3 * kSamples> words;
    OnDevice<unsigned, 1024> out;
    fill<<<1, 1>>>(words.data);
    integers<<<1, 1>>>(words.data);
    reals<<<1, 1>>>(words.data);
    approximations<<<1, 1>>>();
    registers<<<dim3(1, 1, 2), dim3(16, 4), 48>>>();
    loads_and_stores<<<1, 1>>>(words.data, out.data);
    CALL(cudaDeviceSynchronize());
    out.show("loads and stores", 8);
    copies<<<1, 32>>>(words.data, out.data);
    show_checksum("copies", out);
    pipelines<<<1, 64>>>(words.data, out.data);
    show_checksum("pipelines", out);
}
