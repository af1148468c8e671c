#include "peers.hpp"

#include "bench/harness/cublas.hpp"

bench::Step bench::product_peer(const Gpu& /*gpu*/, const Buffer<float>& a, const Buffer<float>& b,
                                const Buffer<float>& c, int side, int k) {
    return {"cublasSgemm", [&a, &b, &c, side, k, cublas = open_cublas()] {
                const float one = 1;
                const float zero = 0;
                // cuBLAS goes column after column, so it sees each matrix transposed, and c' = b' * a'.
                check(cublasSgemm(cublas.get(), CUBLAS_OP_N, CUBLAS_OP_N, side, side, k, &one,
                                  b.get(), side, a.get(), k, &zero, c.get(), side));
            }};
}
