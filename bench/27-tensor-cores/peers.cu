#include "peers.hpp"

#include "bench/harness/cublas.hpp"
#include "task.hpp"

bench::Step bench::product_peer(const Gpu& /*gpu*/, const Job& job) {
    return {"cublasGemmEx", [job, cublas = open_cublas()] {
                const float one = 1;
                const float zero = 0;
                const int side = job.side;
                // cuBLAS sees each matrix transposed, and c' = b * a'.
                check(cublasGemmEx(cublas.get(), CUBLAS_OP_T, CUBLAS_OP_N, side, side, side, &one,
                                   job.b.get(), CUDA_R_16F, pitch_of(side), job.a.get(), CUDA_R_16F,
                                   pitch_of(side), &zero, job.c.get(), CUDA_R_32F, side,
                                   CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
            }};
}
