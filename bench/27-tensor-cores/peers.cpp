// CLBlast has no product that stores in half and sums in float. So the peer works in float alone.
#include "peers.hpp"

#include "bench/harness/clblast.hpp"

bench::Step bench::product_peer(const Gpu& gpu, const Job& job) {
    return {
        "CLBlast Gemm, in float", [job, queue = gpu.queue(), a = Buffer<float>(gpu, job.a_values),
                                   b = Buffer<float>(gpu, job.b_values)]() mutable {
            const int side = job.side;
            check(clblast::Gemm(clblast::Layout::kRowMajor, clblast::Transpose::kNo,
                                clblast::Transpose::kYes, side, side, side, 1.0F, a.get()(), 0,
                                side, b.get()(), 0, side, 0.0F, job.c.get()(), 0, side, &queue));
        }};
}
