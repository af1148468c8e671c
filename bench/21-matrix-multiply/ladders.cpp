#include "bench/harness/bench.hpp"
#include "bench/harness/product_check.hpp"
#include "peers.hpp"
#include "task.hpp"

void bench::measure_ladders(const Bench& bench) {
    // Three matrices, and up to three more as CLBlast's work space.
    const int side = bench.fit(4096, 256, [](double n) { return 6 * n * n * sizeof(float); });
    const std::size_t count = static_cast<std::size_t>(side) * side;
    const std::vector<float> a_values = random_floats(count, 1, -1, 1);
    const std::vector<float> b_values = random_floats(count, 2, -1, 1);
    const Buffer<float> a(bench.gpu(), a_values);
    const Buffer<float> b(bench.gpu(), b_values);
    const Buffer<float> c(bench.gpu(), count);

    const ProductCheck check(a_values, b_values, side);

    Ladder ladder;
    ladder.name = "product";
    ladder.size = std::to_string(side) + " by " + std::to_string(side) + " floats";
    ladder.flops = 2.0 * side * side * side;
    const auto step = [&](const char* name, auto function) {
        return bench.step(name, function, a.get(), b.get(), c.get(), side, side, side);
    };
    ladder.steps = {step("naive", launch_naive), step("tiles", launch_tiled),
                    step("register blocking", launch_blocked), step("wide loads", launch_wide),
                    step("double buffering", launch)};
    ladder.peer = product_peer(bench.gpu(), a, b, c, side, side);
    ladder.poison = [&] { c.poison(); };
    ladder.verify = [&] { check.expect_right(c.read()); };
    bench.measure(ladder);
}
