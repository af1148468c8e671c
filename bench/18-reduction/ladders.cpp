#include <algorithm>
#include <atomic>

#include "bench/harness/bench.hpp"
#include "common/errors.hpp"
#include "part_one.hpp"
#include "peers.hpp"
#include "task.hpp"

namespace bench {
namespace {

// OpenCL has no shuffles, so these two steps are another algorithm there, and have another name.
#ifdef WORKBOOK_OPENCL
const char* const kFewerBarriers = "two barriers";
const char* const kSharedKey = "32 work-items a key";
#else
const char* const kFewerBarriers = "shuffles";
const char* const kSharedKey = "a warp a key";
#endif

// Element i of a and of b: from -8 to 8, without 0. The signs cancel, so sums stay far below 2^24
// and are exact in any likely order, and one lost element changes the result. To work them out
// again is quicker than to keep gigabytes of them on the host.
struct Pair {
    explicit Pair(std::size_t i) {
        workbook::Random random(i);
        for (float* value : {&a, &b}) {
            const int number = random.integer(-8, 7);
            *value = static_cast<float>(number < 0 ? number : number + 1);
        }
    }

    float a, b;
};

std::vector<float> values_of(float Pair::*side, int n) {
    std::vector<float> values(n);
    in_pieces(n, kPiece, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) values[i] = Pair(i).*side;
    });
    return values;
}

template <typename Term>
float total_of(int n, Term term) {
    std::atomic<long long> total{0};
    in_pieces(n, kPiece, [&](std::size_t first, std::size_t end) {
        long long piece = 0;
        for (std::size_t i = first; i < end; ++i) piece += static_cast<long long>(term(i));
        total += piece;
    });
    return static_cast<float>(total);
}

Ladder streaming(const char* name, int arrays, int n) {
    Ladder ladder;
    ladder.name = name;
    ladder.size = size_text(n) + " floats";
    ladder.bytes = 1.0 * arrays * n * sizeof(float);
    return ladder;
}

void measure_sum_and_dot(const Bench& bench, const Floats& a, const Floats& b, int n) {
    const Gpu& gpu = bench.gpu();
    const Floats partial(gpu, std::max(work_size(n), kMaxBlocks)), spare(gpu, work_size(n));
    const Floats result(gpu, 1);
    const auto measure = [&](Ladder& ladder, float want) {
        ladder.poison = [&] {
            for (const Floats* buffer : {&partial, &spare, &result}) buffer->poison();
        };
        ladder.verify = [&] { expect_same("result", result.read(), {want}); };
        bench.measure(ladder);
    };
    const auto step = [&](const char* name, auto function, auto... inputs) {
        return bench.step(name, function, inputs..., partial.get(), spare.get(), result.get(), n);
    };

    Ladder sum = streaming("sum", 1, n);
    sum.steps = {step("divergent tree", launch_divergent, a.get()),
                 step("packed tree", launch_packed, a.get()),
                 step(kFewerBarriers, launch_warps, a.get()), step("wide loads", launch, a.get())};
    sum.peer = sum_peer(gpu, a, result, n);
    measure(sum, total_of(n, [](std::size_t i) { return Pair(i).a; }));

    Ladder dot = streaming("dot product", 2, n);
    dot.steps = {dot_of_part_one(gpu, a, b, partial, result, n),
                 step("wide loads", launch_dot, a.get(), b.get())};
    dot.peer = dot_peer(gpu, a, b, result, n);
    measure(dot, total_of(n, [](std::size_t i) { return Pair(i).a * Pair(i).b; }));
}

void measure_add(const Bench& bench, const Floats& a, const Floats& b, int n) {
    const Floats sum(bench.gpu(), n);
    Ladder ladder = streaming("vector add", 3, n);
    ladder.steps = {add_of_part_one(bench.gpu(), a, b, sum, n),
                    bench.step("wide loads", launch_add, a.get(), b.get(), sum.get(), n)};
    ladder.poison = [&] { sum.poison(); };
    ladder.verify = [&] {
        const std::vector<float>& got = sum.read();
        const float wrong =
            total_of(n, [&](std::size_t i) { return got[i] != Pair(i).a + Pair(i).b; });
        if (wrong > 0)
            throw workbook::WrongAnswer(workbook::to_text(wrong) + " of the sums are wrong.");
    };
    ladder.peer = add_peer(bench.gpu(), a, b, sum, n, ladder.verify);
    bench.measure(ladder);
}

void measure_sort(const Bench& bench, int n) {
    const Gpu& gpu = bench.gpu();
    std::vector<int> values =
        generate<int>(n, 3, [](workbook::Random& random) { return random.bits(); });
    std::copy_n(values.begin(), n / 8, values.rbegin());  // equal keys, to verify that it is stable
    const Sorted want = reference_sort(values);
    const Ints keys(gpu, values), sorted(gpu, n), origin(gpu, n);

    Ladder ladder;
    ladder.name = "sort";
    ladder.size = size_text(n) + " keys";
    ladder.steps = {sort_of_part_one(gpu, keys, sorted, origin, n),
                    bench.step(kSharedKey, launch_sort, keys.get(), sorted.get(), origin.get(), n)};
    ladder.peer = sort_peer(gpu, keys, sorted, origin, n);
    ladder.poison = [&] {
        sorted.poison();
        origin.poison();
    };
    ladder.verify = [&] {
        expect_same("sorted", sorted.read(), want.keys);
        expect_same("origin", origin.read(), want.origin);
    };
    bench.measure(ladder);
}

}  // namespace

void measure_ladders(const Bench& bench) {
    const int n = bench.fit(1 << 28, 1 << 24, [](double size) { return 3 * size * sizeof(float); });
    const Floats a(bench.gpu(), values_of(&Pair::a, n)), b(bench.gpu(), values_of(&Pair::b, n));
    measure_sum_and_dot(bench, a, b, n);
    measure_add(bench, a, b, n);

    // The rank sort makes n * n comparisons, so a CPU is spared the longer arrays.
    const auto bytes = [](double size) { return 4 * size * sizeof(int); };
    if (bench.scale() != Scale::Main) {
        measure_sort(bench, bench.fit(1 << 12, 1 << 10, bytes));
        return;
    }
    const int most = bench.fit(1 << 16, 1 << 10, bytes);
    for (const int keys : {1 << 8, 1 << 10, 1 << 12, 1 << 16}) {
        if (keys <= most) measure_sort(bench, keys);
    }
}

}  // namespace bench
