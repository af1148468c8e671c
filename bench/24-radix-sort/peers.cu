#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>

#include "bench/harness/cub.hpp"
#include "peers.hpp"

namespace bench {

struct IsPositive {
    __device__ bool operator()(int key) const { return key > 0; }
};

Step compact_peer(const Gpu& gpu, const Job& job, const Buffer<int>& count) {
    const int n = static_cast<int>(job.keys.size());
    const int* in = job.in.get();
    int* kept = job.out.get();
    int* how_many = count.get();
    return cub_step(gpu, "cub::DeviceSelect", [=](void* work, size_t& bytes) {
        return cub::DeviceSelect::If(work, bytes, in, kept, how_many, n, IsPositive{});
    });
}

Step sort_peer(const Gpu& gpu, const Job& job) {
    const int n = static_cast<int>(job.keys.size());
    const int* in = job.in.get();
    int* out = job.out.get();
    return cub_step(gpu, "cub::DeviceRadixSort", [=](void* work, size_t& bytes) {
        return cub::DeviceRadixSort::SortKeys(work, bytes, in, out, n);
    });
}

}  // namespace bench
