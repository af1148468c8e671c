// Mistakes with 16-bit floats, tensor cores, inline PTX and asynchronous copies.
// tests/support/marked_cases.hpp says what the marks mean.
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include <cstring>
#include <cuda/pipeline>

namespace cg = cooperative_groups;
using namespace nvcuda::wmma;
using Left = fragment<matrix_a, 16, 16, 16, half, row_major>;
using Right = fragment<matrix_b, 16, 16, 16, half, col_major>;
using Sum = fragment<accumulator, 16, 16, 16, float>;

/// The elements of each array.
constexpr int kCount = 512;

__device__ unsigned shared_address(const void* pointer) {
    return __cvta_generic_to_shared(pointer);
}

// clang-format off
// 16-bit floats.
__global__ void half_overrun(half* in, float* out) {
    *out = __half2float(in[kCount]);  // finds: half-overrun out-of-bounds PastTheEnd
}
__global__ void odd_pair(half* in) {
    *(half2*)in = __hadd2(*(half2*)(in + 1), {});  // finds: odd-pair misaligned Misaligned
}
__global__ void half_race(half* in) {
    in[0] += half(1);  // finds: half-race race RaceInBlock
}
__global__ void unwritten_half(float* out) {
    __shared__ nv_bfloat16 tile[2];
    tile[0] = 1;
    *out = tile[0] * tile[1];  // finds: unwritten-half uninitialized Unwritten
}
__global__ void neighbours(half* in) {  // clean: neighbours
    in[threadIdx.x] = threadIdx.x;
    atomicAdd(in + 100 + threadIdx.x % 2, half(1));
}

// WMMA.
__global__ void load_overrun(half* in) {
    Left a;
    load_matrix_sync(a, in + 32, 32);  // finds: load-overrun out-of-bounds PastTheEnd
}
__global__ void store_overrun(float* out) {
    Sum c;
    fill_fragment(c, 0);
    store_matrix_sync(out, c, 40, mem_col_major);  // finds: store-overrun out-of-bounds PastTheEnd
}
__global__ void odd_stride(half* in) {
    Left a;
    load_matrix_sync(a, in, 20);  // finds: odd-stride misaligned MatrixStride
}
__global__ void odd_start(half* in) {
    Left a;
    load_matrix_sync(a, in + 8, 16);  // warns: odd-start misaligned MatrixStart
    load_matrix_sync(a, in + 1, 16);  // finds: odd-start misaligned Misaligned
}
__global__ void narrow_tile(half* in) {  // clean: narrow-tile
    fragment<matrix_a, 16, 16, 16, signed char, row_major> a;
    load_matrix_sync(a, (signed char*)in + 16, 32);
}
__global__ void own_pointer(half* in) {
    Left a;
    load_matrix_sync(a, in + threadIdx.x / 16 * 256, 16);  // finds: own-pointer api MatrixArgumentsDiffer
}
__global__ void same_tile(float* out) {
    Sum c;
    fill_fragment(c, threadIdx.x >> 5);
    store_matrix_sync(out, c, 16, mem_row_major);  // finds: same-tile race RaceInBlock
}
__global__ void no_barrier() {
    __shared__ half tile[256];
    for (int i = threadIdx.x; i < 256; i += blockDim.x) tile[i] = i;
    Left a;
    load_matrix_sync(a, tile, 16);  // finds: no-barrier race RaceInBlock
}
__global__ void short_rows() {
    __shared__ half tile[16][16];
    for (int i = 0; i < 12 && threadIdx.x < 16; ++i) tile[threadIdx.x][i] = 1;
    __syncthreads();
    Left a;
    load_matrix_sync(a, tile[0], 16);  // finds: short-rows uninitialized Unwritten
}
__global__ void not_filled(half* in) {
    Left a;
    Right b;
    Sum c;
    load_matrix_sync(a, in, 16);
    load_matrix_sync(b, in, 16);
    mma_sync(c, a, b, c);  // finds: not-filled uninitialized UnwrittenLocal
}
__global__ void one_not_filled(float* out) {
    Sum c[2];
    fill_fragment(c[0], 0);
    store_matrix_sync(out, c[1], 16, mem_row_major);  // finds: one-not-filled uninitialized UnwrittenLocal
}
__global__ void lanes_return(half* in) {
    if (threadIdx.x >= 16) return;
    Left a;
    load_matrix_sync(a, in, 16);  // finds: lanes-return barrier MatrixLaneEnded
}
__global__ void lanes_at_barrier(half* in) {
    Left a;
    if (threadIdx.x < 16) load_matrix_sync(a, in, 16);  // finds: lanes-at-barrier barrier MatrixLaneElsewhere
    __syncthreads();
}
__global__ void two_branches(half* in) {
    Left a;
    if (threadIdx.x < 16) load_matrix_sync(a, in, 16);  // finds: two-branches barrier MatrixLaneElsewhere
    else load_matrix_sync(a, in + 256, 16);
}
__global__ void small_block(half* in) {
    Left a;
    load_matrix_sync(a, in, 16);  // finds: small-block barrier MatrixInPartialWarp
}
__global__ void own_warp(float* out) {  // clean: own-warp
    __shared__ float tile[256];
    Sum c;
    fill_fragment(c, 1);
    store_matrix_sync(tile, c, 16, mem_row_major);
    out[threadIdx.x] = tile[threadIdx.x];
}

// Inline PTX.
#define LDMATRIX "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
__global__ void load_rows(int first, int step, bool converts) {
    __shared__ half tile[64];
    tile[threadIdx.x] = tile[threadIdx.x + 32] = 1;
    __syncthreads();
    const half* row = tile + first + threadIdx.x * step;
    unsigned pair;
    const unsigned place = converts ? shared_address(row) : (size_t)row;
    if (first == 0 && step == 8 && converts) asm(LDMATRIX : "=r"(pair) : "r"(place));  // clean: rows
    if (first == 8) asm(LDMATRIX : "=r"(pair) : "r"(place));  // finds: row-overrun out-of-bounds PastTheEnd
    if (step == 4) asm(LDMATRIX : "=r"(pair) : "r"(place));  // finds: odd-rows misaligned Misaligned
    if (!converts) asm(LDMATRIX : "=r"(pair) : "r"(place));  // finds: not-converted wrong-space NeedsSharedAddress
}
__global__ void global_rows(half* in) {
    unsigned pair;
    asm("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];"  // finds: global-rows wrong-space NeedsShared
        : "=r"(pair)
        : "l"(in));
}
#define MMA "mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {0, 0}, {0}, {%0, %1};"
__global__ void half_a_warp() {
    unsigned c[2] = {};
    if (threadIdx.x % 2 == 0) asm(MMA : "+r"(c[0]), "+r"(c[1]));  // finds: half-a-warp barrier MatrixLaneEnded
}
__global__ void unwritten_sum() {
    unsigned c0, c1 = 0;
    asm(MMA : "+r"(c0), "+r"(c1));  // finds: unwritten-sum uninitialized UnwrittenLocal
}
__global__ void hinted(float* out, int index) {
    __shared__ float tile[1];
    float x, y;
    if (index == kCount) asm("ld.global.cs.f32 %0, [%1];" : "=f"(x) : "l"(out + index));  // finds: hint-overrun out-of-bounds PastTheEnd
    if (index == 1) asm("ld.global.nc.v2.f32 {%0, %1}, [%2];" : "=f"(x), "=f"(y) : "l"(out + 1));  // finds: odd-hint misaligned Misaligned
    if (index == 2) asm("ld.global.ca.f32 %0, [%1];" : "=f"(x) : "l"(tile));  // finds: hint-on-shared wrong-space HintOnShared
    if (index == 3) asm("st.global.wt.u32 [%0], %1;" ::"l"(out), "r"(threadIdx.x));  // finds: hint-race race RaceInBlock
    if (index == 4) asm("ex2.approx.f32 %0, 1.0;" : "=f"(out[kCount]));  // finds: output-overrun out-of-bounds PastTheEnd
}

// Asynchronous copies.
__global__ void no_wait(float* out) {
    __shared__ float tile[64];
    __pipeline_memcpy_async(tile + threadIdx.x, out + threadIdx.x, 4);
    __pipeline_commit();
    __syncthreads();
    out[64 + threadIdx.x] = tile[63 - threadIdx.x];  // finds: no-wait unsynchronized BeforeCopyEnds __pipeline_wait_prior
}
__global__ void no_commit(float* out) {
    __shared__ float tile[1];
    __pipeline_memcpy_async(tile, out, 4);
    __pipeline_wait_prior(0);
    out[1] = tile[0];  // finds: no-commit unsynchronized BeforeCopyEnds commit
}
__global__ void newest_group(half* in) {
    __shared__ half tiles[2][256];
    for (half* tile : tiles) {
        asm("cp.async.cg.shared.global [%0], [%1], 16; cp.async.commit_group;" ::"r"(
            shared_address(tile + 8 * threadIdx.x)), "l"(in + 8 * threadIdx.x));
    }
    asm("cp.async.wait_group 1;");
    __syncthreads();
    Left a;
    load_matrix_sync(a, tiles[0], 16);
    load_matrix_sync(a, tiles[1], 16);  // finds: newest-group unsynchronized BeforeCopyEnds
}
__global__ void barrier_before_wait(float* out) {
    __shared__ float tile[64];
    __pipeline_memcpy_async(tile + threadIdx.x, out + threadIdx.x, 4);
    __pipeline_commit();
    __syncthreads();
    __pipeline_wait_prior(0);
    out[64 + threadIdx.x] = tile[0];  // finds: barrier-before-wait race RaceInBlock
}
__global__ void copy_over_readers(float* out) {
    __shared__ float tile[64];
    tile[threadIdx.x] = 1;
    __syncthreads();
    out[64 + threadIdx.x] = tile[0];  // finds: copy-over-readers race RaceInBlock
    if (threadIdx.x == 63) __pipeline_memcpy_async(tile, out, 4);
}
__global__ void two_copies(float* out) {
    __shared__ float tile[1];
    out[1] = 1;
    __pipeline_memcpy_async(tile, out, 4);
    __pipeline_memcpy_async(tile, out + 1, 4);  // finds: two-copies unsynchronized BeforeCopyEnds
}
__global__ void bad_copy(float* out, int which) {
    __shared__ float tile[8];
    if (which == 0) __pipeline_memcpy_async(tile, out + kCount, 16);  // finds: source-overrun out-of-bounds PastTheEnd
    if (which == 1) __pipeline_memcpy_async(tile + 8, out, 16);  // finds: target-overrun out-of-bounds PastTheEnd
    if (which == 2) __pipeline_memcpy_async(tile, out + 1, 16);  // finds: odd-source misaligned Misaligned
    if (which == 3) __pipeline_memcpy_async(out, tile, 16);  // finds: swapped wrong-space NeedsShared
    if (which == 4) __pipeline_memcpy_async(tile, out, 2);  // finds: two-bytes api BadCopySize
    if (which == 5) __pipeline_memcpy_async(tile, out + kCount, 16, 16);  // clean: only-zeros
}
__global__ void clamped(float* out) {  // clean: clamped
    __shared__ float tile[8];
    const int i = min(threadIdx.x, 7U);
    __pipeline_memcpy_async(tile + i, out + i, 4);
    __pipeline_commit();
    __syncthreads();
    __pipeline_wait_prior(0);
    __syncthreads();
    out[64 + threadIdx.x] = tile[7];
}
__global__ void group_copy(float* out) {
    __shared__ float tile[64];
    const cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, tile, out, sizeof tile);
    block.sync();
    out[64 + threadIdx.x] = tile[threadIdx.x];  // finds: group-copy unsynchronized BeforeCopyEnds
}
__global__ void own_pipeline(float* out) {
    __shared__ float tile[1];
    auto pipeline = cuda::make_pipeline();
    cuda::memcpy_async(tile, out, 4, pipeline);
    pipeline.producer_commit();
    out[1] = tile[0];  // finds: own-pipeline unsynchronized BeforeCopyEnds
}
__global__ void barrier_copy(float* out) {
    __shared__ float tile[64];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    if (threadIdx.x == 0) init(&barrier, 64);
    __syncthreads();
    cuda::memcpy_async(tile + threadIdx.x, out, 4, barrier);
    out[64 + threadIdx.x] = tile[0];  // finds: barrier-copy race RaceInBlock
}

// Lanes that sit a copy or a load out have not branched.
__global__ void counted(half* in, float* out) {
    __shared__ half tile[256];
    __pipeline_memcpy_async(tile + 8 * threadIdx.x, in + 8 * threadIdx.x, 16, threadIdx.x % 2 * 16);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    unsigned c[2] = {};
    asm(LDMATRIX : "=r"(c[0]) : "r"(shared_address(tile + 8 * threadIdx.x)));
    asm(MMA MMA : "+r"(c[0]), "+r"(c[1]));
    asm("{ .reg .pred p; setp.lt.u32 p, %%laneid, 5; @p ld.u32 %0, [%1]; }" : "+r"(c[1]) : "l"(out));
}

// clean: overlapped
__global__ void overlapped(half* in) {
    __shared__ half tiles[3][256];
    for (half* tile : tiles) {
        __pipeline_memcpy_async(tile + 8 * threadIdx.x, in + 8 * threadIdx.x, 16);
        __pipeline_commit();
    }
    __pipeline_wait_prior(2);
    unsigned c[2] = {};
    asm(MMA MMA : "+r"(c[0]), "+r"(c[1]));
    __pipeline_wait_prior(0);
}

// clean: exits
__global__ void exits() {
    __syncthreads();
    if (threadIdx.x % 2 == 0) asm volatile("exit;");
    __syncwarp(0xAAAAAAAA);
    asm volatile("exit;");
}

// What is not modelled is refused only if it runs.
__global__ void refused(int which) {  // clean: not-run
    unsigned word;
    if (which == 1) asm volatile("wgmma.fence.sync.aligned;");
    if (which == 2) asm("add.cc.u32 %0, 1, 2;" : "=r"(word));
    if (which == 3) asm("mov.u32 %0, %%clusterid.x;" : "=r"(word));
    if (which == 4) asm volatile("bar.sync 1, 32;");
    if (which == 5) asm("add.u32 %0, {1, 2" : "=r"(word));
}

int main(int, char** arguments) {
    const auto is = [&](const char* name) { return std::strcmp(arguments[1], name) == 0; };
    half* in;
    float* out;
    cudaMalloc(&in, kCount * sizeof(half));
    cudaMalloc(&out, kCount * sizeof(float));
    cudaMemset(in, 0, kCount * sizeof(half));
    cudaMemset(out, 0, kCount * sizeof(float));
    if (is("half-overrun")) half_overrun<<<1, 1>>>(in, out);
    if (is("odd-pair")) odd_pair<<<1, 1>>>(in);
    if (is("half-race")) half_race<<<1, 2>>>(in);
    if (is("unwritten-half")) unwritten_half<<<1, 1>>>(out);
    if (is("neighbours")) neighbours<<<1, 64>>>(in);
    if (is("load-overrun")) load_overrun<<<1, 32>>>(in);
    if (is("store-overrun")) store_overrun<<<1, 32>>>(out);
    if (is("odd-stride")) odd_stride<<<1, 32>>>(in);
    if (is("odd-start")) odd_start<<<1, 32>>>(in);
    if (is("narrow-tile")) narrow_tile<<<1, 32>>>(in);
    if (is("own-pointer")) own_pointer<<<1, 32>>>(in);
    if (is("same-tile")) same_tile<<<1, 64>>>(out);
    if (is("no-barrier")) no_barrier<<<1, 64>>>();
    if (is("short-rows")) short_rows<<<1, 32>>>();
    if (is("not-filled")) not_filled<<<1, 32>>>(in);
    if (is("one-not-filled")) one_not_filled<<<1, 32>>>(out);
    if (is("lanes-return")) lanes_return<<<1, 32>>>(in);
    if (is("lanes-at-barrier")) lanes_at_barrier<<<1, 32>>>(in);
    if (is("two-branches")) two_branches<<<1, 32>>>(in);
    if (is("small-block")) small_block<<<1, 16>>>(in);
    if (is("own-warp")) own_warp<<<1, 32>>>(out);
    if (is("rows")) load_rows<<<1, 32>>>(0, 8, true);
    if (is("row-overrun")) load_rows<<<1, 32>>>(8, 8, true);
    if (is("odd-rows")) load_rows<<<1, 32>>>(0, 4, true);
    if (is("not-converted")) load_rows<<<1, 32>>>(0, 8, false);
    if (is("global-rows")) global_rows<<<1, 32>>>(in);
    if (is("half-a-warp")) half_a_warp<<<1, 32>>>();
    if (is("unwritten-sum")) unwritten_sum<<<1, 32>>>();
    if (is("hint-overrun")) hinted<<<1, 1>>>(out, kCount);
    if (is("odd-hint")) hinted<<<1, 1>>>(out, 1);
    if (is("hint-on-shared")) hinted<<<1, 1>>>(out, 2);
    if (is("hint-race")) hinted<<<1, 2>>>(out, 3);
    if (is("output-overrun")) hinted<<<1, 1>>>(out, 4);
    if (is("no-wait")) no_wait<<<1, 64>>>(out);
    if (is("no-commit")) no_commit<<<1, 1>>>(out);
    if (is("newest-group")) newest_group<<<1, 32>>>(in);
    if (is("barrier-before-wait")) barrier_before_wait<<<1, 64>>>(out);
    if (is("copy-over-readers")) copy_over_readers<<<1, 64>>>(out);
    if (is("two-copies")) two_copies<<<1, 1>>>(out);
    if (is("source-overrun")) bad_copy<<<1, 1>>>(out, 0);
    if (is("target-overrun")) bad_copy<<<1, 1>>>(out, 1);
    if (is("odd-source")) bad_copy<<<1, 1>>>(out, 2);
    if (is("swapped")) bad_copy<<<1, 1>>>(out, 3);
    if (is("two-bytes")) bad_copy<<<1, 1>>>(out, 4);
    if (is("only-zeros")) bad_copy<<<1, 1>>>(out, 5);
    if (is("clamped")) clamped<<<1, 32>>>(out);
    if (is("group-copy")) group_copy<<<1, 64>>>(out);
    if (is("own-pipeline")) own_pipeline<<<1, 1>>>(out);
    if (is("barrier-copy")) barrier_copy<<<1, 64>>>(out);
    if (is("counted")) counted<<<1, 32>>>(in, out);
    if (is("overlapped")) overlapped<<<1, 32>>>(in);
    if (is("exits")) exits<<<2, 96>>>();
    if (is("not-run")) refused<<<1, 64>>>(0);
    if (is("wgmma")) refused<<<1, 64>>>(1);
    if (is("carry")) refused<<<1, 64>>>(2);
    if (is("cluster")) refused<<<1, 64>>>(3);
    if (is("named-barrier")) refused<<<1, 64>>>(4);
    if (is("cut-short")) refused<<<1, 64>>>(5);
    cudaDeviceSynchronize();
    cudaFree(in);
    cudaFree(out);
}
// clang-format on
