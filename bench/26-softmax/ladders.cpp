#include "bench/harness/bench.hpp"
#include "task.hpp"

namespace bench {
namespace {

struct Job {
    int rows;
    int columns;
    const std::vector<float>& values;
    const Buffer<float>& in;
    const Buffer<float>& out;
};

using RowReference = std::function<std::vector<double>(const std::vector<float>&)>;

// Compares the rows side by side. expect_close then words the fault of a row that is wrong.
void expect_rows(const Job& job, const RowReference& reference,
                 const workbook::Tolerance& tolerance) {
    const auto row_of = [&](const std::vector<float>& all, std::size_t row) {
        return std::vector<float>(all.data() + row * job.columns,
                                  all.data() + (row + 1) * job.columns);
    };
    const std::vector<float>& got = job.out.read();
    std::atomic<std::size_t> suspect{0};
    in_pieces(job.rows, 1, [&](std::size_t row, std::size_t /*end*/) {
        const float* next = &got[row * job.columns];
        for (const double want : reference(row_of(job.values, row))) {
            if (!(std::abs(*next++ - want) <=
                  tolerance.absolute + tolerance.relative * std::abs(want)))
                suspect = row;
        }
    });
    workbook::expect_close("(row " + std::to_string(suspect) + " of out)", row_of(got, suspect),
                           reference(row_of(job.values, suspect)), tolerance);
}

// Both jobs must read each value once and write it once, so their peer is a copy.
Ladder ladder_for(const char* name, const Job& job) {
    Ladder ladder;
    ladder.name = name;
    ladder.size = std::to_string(job.rows) + " rows of " + std::to_string(job.columns);
    ladder.bytes = 2.0 * static_cast<double>(job.in.bytes());
    ladder.peer = {"a copy", [&job] { job.in.enqueue_copy_to(job.out); },
                   [&job] { expect_same("out", job.out.read(), job.values); }};
    ladder.poison = [&job] { job.out.poison(); };
    return ladder;
}

void measure_softmax(const Bench& bench, const Job& job) {
    const auto step = [&](const char* name, auto function) {
        return bench.step(name, function, job.in.get(), job.out.get(), job.rows, job.columns);
    };
    Ladder ladder = ladder_for("softmax", job);
    ladder.steps = {step("stable", launch_stable), step("online", launch_online),
                    step("in registers", launch)};
    ladder.verify = [&] {
        expect_rows(
            job, [](const std::vector<float>& row) { return reference_softmax(row, row.size()); },
            {0, 2e-5, "that allows for the rounding of exp and of the sum"});
    };
    bench.measure(ladder);
}

void measure_layer_norm(const Bench& bench, const Job& job) {
    const std::vector<float> gains = random_floats(job.columns, 2, 0.5, 2);
    const std::vector<float> biases = random_floats(job.columns, 3, -1, 1);
    const Buffer<float> gain(bench.gpu(), gains);
    const Buffer<float> bias(bench.gpu(), biases);
    Ladder ladder = ladder_for("layer norm", job);
    ladder.steps = {bench.step("fused", launch_layer_norm, job.in.get(), gain.get(), bias.get(),
                               job.out.get(), job.rows, job.columns)};
    ladder.verify = [&] {
        expect_rows(
            job,
            [&](const std::vector<float>& row) { return reference_layer_norm(row, gains, biases); },
            {1e-5, 1e-5, "that allows for the rounding of the sums"});
    };
    bench.measure(ladder);
}

}  // namespace

void measure_ladders(const Bench& bench) {
    const int n = bench.fit(1 << 26, 1 << 21, [](double n) { return 2 * n * sizeof(float); });
    std::vector<int> lengths = {bench.scale() == Scale::Awkward ? 3073 : 1024};
    if (bench.scale() == Scale::Main) lengths.insert(lengths.end(), {4096, 32768});
    for (const int length : lengths) {
        const int columns = std::min(length, n);
        const std::vector<float> values = random_floats(n - n % columns, 1, -4, 4);
        const Buffer<float> in(bench.gpu(), values);
        const Buffer<float> out(bench.gpu(), values.size());
        const Job job = {n / columns, columns, values, in, out};
        measure_softmax(bench, job);
        measure_layer_norm(bench, job);
    }
}

}  // namespace bench
