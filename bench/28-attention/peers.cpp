#include "peers.hpp"

#include "bench/harness/clblast.hpp"
#include "task.hpp"

bench::Step bench::attention_peer(const Gpu& gpu, const Job& job) {
    return {
        "CLBlast and lesson 26",
        [job, queue = gpu.queue(), softmax = softmax_of_lesson_26(gpu, job)]() mutable {
            constexpr auto kRows = clblast::Layout::kRowMajor;
            constexpr auto kAsIs = clblast::Transpose::kNo;
            const int length = job.length;
            for (int head = 0; head < job.heads; ++head) {
                const std::size_t at = std::size_t{kWidth} * length * head;
                check(clblast::Gemm(kRows, kAsIs, clblast::Transpose::kYes, length, length, kWidth,
                                    kScale, job.q.floats.get()(), at, kWidth, job.k.floats.get()(),
                                    at, kWidth, 0.0F, job.scores.get()(), 0, length, &queue));
                softmax();
                check(clblast::Gemm(kRows, kAsIs, kAsIs, length, kWidth, length, 1.0F,
                                    job.weights.get()(), 0, length, job.v.floats.get()(), at,
                                    kWidth, 0.0F, job.out.get()(), at, kWidth, &queue));
            }
        }};
}
