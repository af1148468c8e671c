#include "bench/harness/bench.hpp"
#include "bench/harness/product_check.hpp"
#include "peers.hpp"
#include "task.hpp"

void bench::measure_ladders(const Bench& bench) {
    using workbook::to_halves;
    // The three matrices, and in OpenCL the peer's own, with their work space.
    const int side = bench.fit(4096, 256, [](double n) { return 7 * n * n * sizeof(float); });
    const std::size_t count = static_cast<std::size_t>(side) * side;
    const std::vector<float> a_values = workbook::rounded_to_half(random_floats(count, 1, -1, 1));
    const std::vector<float> b_values = workbook::rounded_to_half(random_floats(count, 2, -1, 1));
    const Buffer<workbook::Half> a(bench.gpu(), to_halves(a_values, side, pitch_of(side)));
    const Buffer<workbook::Half> b(bench.gpu(), to_halves(b_values, side, pitch_of(side)));
    const Buffer<float> c(bench.gpu(), count);

    std::vector<float> b_transposed(count);
    for (std::size_t i = 0; i < count; ++i) b_transposed[i % side * side + i / side] = b_values[i];
    // Tensor cores round their sums towards zero, so their errors cancel less.
    const ProductCheck check(a_values, b_transposed, side, 8);

    Ladder ladder;
    ladder.name = "product";
    ladder.size = std::to_string(side) + " by " + std::to_string(side) + " halves";
    ladder.flops = 2.0 * side * side * side;
    const auto add = [&](const char* name, auto function, auto... rest) {
        ladder.steps.push_back(
            bench.step(name, function, a.get(), b.get(), c.get(), side, side, side, rest...));
    };
    add("tiles, no tensor cores", launch_half);
#ifndef WORKBOOK_OPENCL
    if (bench.gpu().capability >= 70) add("WMMA", launch_wmma);
    if (bench.gpu().capability >= 80) {
        add("asynchronous copies", launch_async);
        add("mma.sync, 2 sets", launch, 2);
        if (most_sets() == 3) add("mma.sync, 3 sets", launch, 3);
    }
#endif
    ladder.peer = product_peer(bench.gpu(), {side, a_values, b_values, a, b, c});
    ladder.poison = [&] { c.poison(); };
    ladder.verify = [&] { check.expect_right(c.read()); };
    bench.measure(ladder);
}
