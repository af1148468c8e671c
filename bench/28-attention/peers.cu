#include "peers.hpp"

#include "bench/harness/cublas.hpp"
#include "task.hpp"

// Both products use tensor cores: the first on halves, and the second on floats, as TF32.
bench::Step bench::attention_peer(const Gpu& gpu, const Job& job) {
    return {"cuBLAS and lesson 26",
            [job, cublas = open_cublas(), softmax = softmax_of_lesson_26(gpu, job)] {
                const float one = 1;
                const float zero = 0;
                const int length = job.length;
                for (int head = 0; head < job.heads; ++head) {
                    const std::size_t at = std::size_t{kWidth} * length * head;
                    check(cublasGemmEx(cublas.get(), CUBLAS_OP_T, CUBLAS_OP_N, length, length,
                                       kWidth, &kScale, job.k.halves.get() + at, CUDA_R_16F, kWidth,
                                       job.q.halves.get() + at, CUDA_R_16F, kWidth, &zero,
                                       job.scores.get(), CUDA_R_32F, length, CUBLAS_COMPUTE_32F,
                                       CUBLAS_GEMM_DEFAULT));
                    softmax();
                    check(cublasGemmEx(cublas.get(), CUBLAS_OP_N, CUBLAS_OP_N, kWidth, length,
                                       length, &one, job.v.floats.get() + at, CUDA_R_32F, kWidth,
                                       job.weights.get(), CUDA_R_32F, length, &zero,
                                       job.out.get() + at, CUDA_R_32F, kWidth,
                                       CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_GEMM_DEFAULT));
                }
            }};
}
