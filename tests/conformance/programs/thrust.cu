// Thrust's containers, iterators and algorithms, on more elements than one block takes.
// slow: each algorithm is many templates
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/random.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

#include <cuda/std/array>
#include <cuda/std/complex>
#include <cuda/std/limits>
#include <cuda/std/tuple>

#include "digest.cuh"

template <class T>
void show(const char* name, const thrust::device_vector<T>& values, long count = -1) {
    show(name, thrust::raw_pointer_cast(values.data()), count < 0 ? values.size() : count);
}

struct Half {
    __host__ __device__ float operator()(int value) const {
#ifdef __CUDA_ARCH__
        return value * 0.5f;
#else
        return -1;
#endif
    }
};

struct ByLastDigit {
    __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

__global__ void in_one_thread() {
    cuda::std::array<int, 5> values = {4, 1, 5, 2, 3};
    thrust::sort(thrust::seq, values.begin(), values.end());
    const auto ends = cuda::std::make_tuple(values.front(), values.back());
    const cuda::std::complex<float> square = cuda::std::complex<float>(1, 2) * 2.0f;
    thrust::minstd_rand engine(7);
    engine.discard(100);
    thrust::normal_distribution<float> normal(0, 1);
    printf("one thread: %d %d, %g %g, %d, %.3f\n", cuda::std::get<0>(ends), cuda::std::get<1>(ends),
           square.real(), square.imag(), cuda::std::numeric_limits<short>::max(), normal(engine));
}

int main() {
    const int count = 12001;
    const thrust::device_vector<int> input = scattered(count, 1000);
    thrust::device_vector<int> values(count);
    thrust::device_vector<int> others(count);

    values[3] = 5;
    const thrust::host_vector<int> on_host = values;
    printf("elements: %d %d %d\n", on_host[2], on_host[3], (int)input[count - 1]);
    printf("reduce: %d\n", thrust::reduce(input.begin(), input.end(), 10));
    printf("transform_reduce: %.1f\n", thrust::transform_reduce(input.begin(), input.end(), Half(),
                                                                0.0f, thrust::plus<float>()));
    printf("max_element: %d\n",
           (int)(thrust::max_element(input.begin(), input.end()) - input.begin()));

    thrust::exclusive_scan(input.begin(), input.end(), values.begin(), 1);
    show("exclusive_scan", values);
    const auto end = thrust::copy_if(input.begin(), input.end(), values.begin(),
                                     [] __device__(int value) { return value % 3 == 0; });
    show("copy_if", values, end - values.begin());

    values = input;
    thrust::stable_sort(values.begin(), values.end(), ByLastDigit());
    show("stable_sort", values);
    values = input;
    thrust::sequence(others.begin(), others.end());
    thrust::stable_sort_by_key(values.begin(), values.end(), others.begin());
    show("sorted keys", values);
    show("their values", others);

    thrust::device_vector<int> keys(1000);
    thrust::device_vector<int> sums(1000);
    const auto ends = thrust::reduce_by_key(values.begin(), values.end(), others.begin(),
                                            keys.begin(), sums.begin());
    show("reduce_by_key", sums, ends.second - sums.begin());
    thrust::lower_bound(values.begin(), values.end(), thrust::make_counting_iterator(0),
                        thrust::make_counting_iterator(1000), sums.begin());
    show("lower_bound", sums);

    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    int* raw = thrust::raw_pointer_cast(others.data());
    const auto pairs = thrust::make_zip_iterator(thrust::make_tuple(input.begin(), values.begin()));
    thrust::transform(thrust::cuda::par.on(stream), pairs, pairs + count, raw,
                      [] __host__ __device__(thrust::tuple<int, int> pair) {
                          return thrust::get<0>(pair) - thrust::get<1>(pair);
                      });
    cudaStreamDestroy(stream);
    show("zip", others);

    in_one_thread<<<1, 1>>>();
    cudaDeviceSynchronize();
}
