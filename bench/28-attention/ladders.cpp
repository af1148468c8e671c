#include "bench/harness/bench.hpp"
#include "peers.hpp"
#include "task.hpp"

namespace bench {
namespace {

Input random_input(const Gpu& gpu, std::size_t count, int seed, float bound) {
    const auto halves =
        workbook::to_halves(random_floats(count, seed, -bound, bound), kWidth, kWidth);
    const std::vector<float> values = workbook::to_floats(halves);
    return {values, {gpu, halves}, {gpu, values}};
}

// The host would take minutes over all the rows. It computes about 200, and any other row that has
// an output which is not between -1 and 1.
void expect_attention(const Job& job) {
    const std::vector<float>& out = job.out.read();
    const std::size_t rows = out.size() / kWidth;
    for (std::size_t row = 0; row < rows; ++row) {
        const float* got = &out[row * kWidth];
        const bool is_plausible =
            std::all_of(got, got + kWidth, [](float x) { return std::abs(x) <= 1; });
        if (is_plausible && (rows - 1 - row) % (rows / 200 | 1) != 0) continue;
        const std::size_t head = (row - row % job.length) * kWidth;
        workbook::expect_close("(row " + std::to_string(row) + " of out)", {got, got + kWidth},
                               reference_row(&job.q.values[row * kWidth], &job.k.values[head],
                                             &job.v.values[head], job.length),
                               {5e-4, 2e-3, "that allows for weights with only 11 bits"});
    }
}

}  // namespace

void measure_ladders(const Bench& bench) {
    // There is a head for every 32 rows. The inputs and out take 44 bytes for each of length^2.
    const int length = bench.fit(4096, 256, [](double n) { return 56 * n * n; });
    const int heads = std::max(length / 32, 1);
    const std::size_t count = std::size_t{kWidth} * length * heads;
    const Input q = random_input(bench.gpu(), count, 1, 4);
    const Input k = random_input(bench.gpu(), count, 2, 1);
    const Input v = random_input(bench.gpu(), count, 3, 1);
    const Buffer<float> scores(bench.gpu(), static_cast<std::size_t>(length) * length);
    const Buffer<float> weights(bench.gpu(), static_cast<std::size_t>(length) * length);
    const Buffer<float> out(bench.gpu(), count);
    const Job job = {heads, length, q, k, v, scores, weights, out};

    Ladder ladder;
    ladder.name = "attention";
    ladder.size = std::to_string(heads) + " heads of length " + std::to_string(length);
    ladder.flops = 4.0 * length * static_cast<double>(count);
    const auto add = [&](const char* name, auto function, auto... space) {
        ladder.steps.push_back(bench.step(name, function, q.halves.get(), k.halves.get(),
                                          v.halves.get(), out.get(), space..., heads, length, 0));
    };
    add("three kernels", launch_unfused, scores.get());
    add("fused", launch_fused);
#ifndef WORKBOOK_OPENCL
    if (bench.gpu().capability >= 80) add("tensor cores", launch);
#endif
    ladder.peer = attention_peer(bench.gpu(), job);
    ladder.poison = [&] { out.poison(); };
    ladder.verify = [&] { expect_attention(job); };
    bench.measure(ladder);
}

}  // namespace bench
