// Cooperative groups' tiles of several warps, and a launch by cudaLaunchKernelEx.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cstdio>

namespace cg = cooperative_groups;

constexpr int kThreads = 256, kResults = 6;

template <unsigned kSize>
__global__ void use_tiles(int* out) {
    __shared__ cg::block_tile_memory<kThreads> room;
    __shared__ int passed[kThreads];
    const auto tile = cg::tiled_partition<kSize>(cg::this_thread_block(room));
    const int me = threadIdx.x;
    int* const mine = out + me * kResults;
    passed[me] = 3 * me;
    // Tiles need not meet equally often.
    for (unsigned turn = 0; turn <= tile.meta_group_rank(); ++turn) tile.sync();
    mine[0] = passed[me ^ (kSize - 1)];
    mine[1] = cg::reduce(tile, me, cg::plus<int>());
    mine[2] = cg::inclusive_scan(tile, me);
    mine[3] = cg::exclusive_scan(tile, me);
    mine[4] = tile.shfl(me, 40);
    mine[5] = 10 * tile.any(me == 100) + tile.all(me != 200);
}

void show(void (*kernel)(int*), int* out) {
    cudaLaunchConfig_t config = {};
    config.gridDim = 1;
    config.blockDim = kThreads;
    printf("%s\n", cudaGetErrorName(cudaLaunchKernelEx(&config, kernel, out)));
    cudaDeviceSynchronize();
    for (int thread = 0; thread < kThreads; thread += 48) {
        for (int i = 0; i < kResults; ++i) printf(" %d", out[thread * kResults + i]);
        printf("\n");
    }
}

int main() {
    int* out = nullptr;
    cudaMallocManaged(&out, sizeof(int) * kThreads * kResults);
    show(use_tiles<64>, out);
    show(use_tiles<128>, out);
    show(use_tiles<256>, out);
    cudaFree(out);
}
