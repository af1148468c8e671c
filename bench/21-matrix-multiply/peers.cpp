#include "peers.hpp"

#include "bench/harness/clblast.hpp"

bench::Step bench::product_peer(const Gpu& gpu, const Buffer<float>& a, const Buffer<float>& b,
                                const Buffer<float>& c, int side, int k) {
    constexpr auto kRows = clblast::Layout::kRowMajor;
    constexpr auto kAsIs = clblast::Transpose::kNo;
    // Given no work space, CLBlast would allocate one in every timed call.
    cl_command_queue queue = gpu.queue();
    std::size_t bytes = 0;
    check(clblast::GemmTempBufferSize<float>(kRows, kAsIs, kAsIs, side, side, k, 0, k, 0, side, 0,
                                             side, &queue, bytes));
    const cl::Buffer space = allocate(gpu, std::max(bytes, sizeof(float)));
    return {"CLBlast Gemm", [=, &a, &b, &c]() mutable {
                check(clblast::Gemm(kRows, kAsIs, kAsIs, side, side, k, 1.0F, a.get()(), 0, k,
                                    b.get()(), 0, side, 0.0F, c.get()(), 0, side, &queue, nullptr,
                                    space()));
            }};
}
