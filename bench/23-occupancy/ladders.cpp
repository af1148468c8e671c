#include "bench/harness/bench.hpp"
#include "bench/harness/product_check.hpp"
#include "peers.hpp"
#include "task.hpp"

namespace bench {
namespace {

void measure_product(const Bench& bench, int side, int k) {
    const std::size_t inputs = static_cast<std::size_t>(side) * k;
    const std::vector<float> a_values = random_floats(inputs, 1, -1, 1);
    const std::vector<float> b_values = random_floats(inputs, 2, -1, 1);
    const Buffer<float> a(bench.gpu(), a_values);
    const Buffer<float> b(bench.gpu(), b_values);
    const Buffer<float> c(bench.gpu(), static_cast<std::size_t>(side) * side);
    const ProductCheck check(a_values, b_values, side, 2);

    Ladder ladder;
    ladder.name = "product";
    ladder.size =
        std::to_string(side) + " by " + std::to_string(side) + ", k = " + std::to_string(k);
    ladder.flops = 2.0 * side * side * k;
    ladder.bytes = static_cast<double>(a.bytes() + b.bytes() + c.bytes());
    const auto step = [&](const char* name, auto function) {
        return bench.step(name, function, a.get(), b.get(), c.get(), side, side, k);
    };
    ladder.steps = {product_of_lesson_21(bench.gpu(), a, b, c, side, k),
                    step("small tiles", launch_small), step("slices, 64 rows", launch_sliced_64),
                    step("slices, 32 rows", launch_sliced_32),
                    step("the choice of launch", launch)};
    ladder.peer = product_peer(bench.gpu(), a, b, c, side, k);
    ladder.poison = [&] { c.poison(); };
    ladder.verify = [&] { check.expect_right(c.read()); };
    bench.measure(ladder);
}

}  // namespace

void measure_ladders(const Bench& bench) {
    // The thin product's c is the largest array. CLBlast needs as much again.
    const int side = bench.fit(1024, 128, [](double n) { return 2 * 16 * n * n * sizeof(float); });
    measure_product(bench, side, side);
    if (bench.scale() != Scale::Main) return;
    measure_product(bench, side / 2, side / 2);
    measure_product(bench, side * 4, 16);  // on the other side of the roofline's corner
}

}  // namespace bench
