#include "bench/harness/bench.hpp"
#include "common/errors.hpp"
#include "peers.hpp"
#include "task.hpp"

namespace bench {
namespace {

// A sum of hashes: it does not depend on the order of the keys, but changes if any key does.
std::uint64_t checksum_of(const std::vector<int>& keys) {
    std::atomic<std::uint64_t> checksum{0};
    in_pieces(keys.size(), kPiece, [&](std::size_t first, std::size_t end) {
        std::uint64_t sum = 0;
        for (std::size_t i = first; i < end; ++i) sum += workbook::Random(keys[i]).bits();
        checksum += sum;
    });
    return checksum;
}

// This takes far less time than a sort on the host.
void expect_sorted(const std::vector<int>& out, std::uint64_t checksum) {
    const auto descent = std::is_sorted_until(out.begin(), out.end());
    if (descent != out.end()) {
        throw workbook::WrongAnswer("out[" + std::to_string(descent - out.begin()) +
                                    "] is smaller than the key before it.");
    }
    if (checksum_of(out) != checksum) {
        throw workbook::WrongAnswer("out does not hold the same keys as in.");
    }
}

void measure_compact(const Bench& bench, const Job& job, const Buffer<int>& work) {
#ifdef WORKBOOK_OPENCL
    const char* const name = "two passes";
#else
    const char* const name = "a single pass";
#endif
    const int n = static_cast<int>(job.keys.size());
    const std::vector<int> want = reference_compact(job.keys);
    const Buffer<int> count(bench.gpu(), 1);
    Ladder ladder;
    ladder.name = "compact";
    ladder.size = size_text(n) + " ints, half of them kept";
    ladder.bytes = static_cast<double>(n + want.size()) * sizeof(int);
    ladder.steps = {
        bench.step(name, launch_compact, job.in.get(), job.out.get(), count.get(), work.get(), n)};
    ladder.peer = compact_peer(bench.gpu(), job, count);
    ladder.poison = [&] {
        job.out.poison();
        count.poison();
        work.poison();
    };
    ladder.verify = [&] {
        expect_same("kept", job.out.read(), want);
        expect_same("count", count.read(), {static_cast<int>(want.size())});
    };
    bench.measure(ladder);
}

void measure_sort(const Bench& bench, const Job& job, const Buffer<int>& work) {
    const int n = static_cast<int>(job.keys.size());
    const std::uint64_t checksum = checksum_of(job.keys);
    const Buffer<int> spare(bench.gpu(), n);
    const auto split_by_each_bit = [&] {
        const Buffer<int>* from = &job.in;
        for (int bit = 0; bit < 32; ++bit) {
            const Buffer<int>* to = bit % 2 == 0 ? &spare : &job.out;
            workbook::start(bench.gpu(), launch_split, from->get(), to->get(), work.get(), n, bit);
            from = to;
        }
    };
    Ladder ladder;
    ladder.name = "sort";
    ladder.size = size_text(n) + " ints";
    ladder.bytes = 2.0 * n * sizeof(int);
    ladder.steps = {{"32 passes of 1 bit", split_by_each_bit},
                    bench.step("4 passes of 8 bits", launch, job.in.get(), job.out.get(),
                               spare.get(), work.get(), n)};
    ladder.peer = sort_peer(bench.gpu(), job);
    ladder.poison = [&] {
        job.out.poison();
        spare.poison();
        work.poison();
    };
    ladder.verify = [&] { expect_sorted(job.out.read(), checksum); };
    bench.measure(ladder);
}

void measure_with(const Bench& bench, int n, const std::vector<decltype(&measure_sort)>& ladders) {
    const std::vector<int> keys =
        generate<int>(n, 1, [](workbook::Random& random) { return random.bits(); });
    const Buffer<int> in(bench.gpu(), keys);
    const Buffer<int> out(bench.gpu(), n);
    const Buffer<int> work(bench.gpu(), work_length(n));
    for (const auto measure : ladders) measure(bench, {keys, in, out}, work);
}

}  // namespace

void measure_ladders(const Bench& bench) {
    // in, out and spare, the work space, and the peer's own work space.
    const int n = bench.fit(1 << 28, 1 << 20, [](double n) { return 4.5 * n * sizeof(int); });
    measure_with(bench, n, {measure_compact, measure_sort});
    if (bench.scale() == Scale::Main) measure_with(bench, n / 16, {measure_sort});
}

}  // namespace bench
