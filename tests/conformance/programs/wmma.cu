// WMMA: which lane holds each element of a fragment, and the bits of a product.
#include <mma.h>

#include "matrices.cuh"

using namespace nvcuda;
using wmma::accumulator, wmma::col_major, wmma::matrix_a, wmma::matrix_b, wmma::row_major;

/// Every matrix has rows, or columns, of this many elements.
constexpr int kStride = 32;

template <class T>
using Stored = std::conditional_t<std::is_same_v<T, wmma::precision::tf32>, float, T>;

/// Loads one matrix of row numbers and one of column numbers, and prints them for some lanes.
template <class Fragment, class T, class... Layout>
__global__ void show_layout(bool by_rows, T* numbers, Layout... layout) {
    __shared__ int places[32][16];
    Fragment rows, columns;
    for (int i = threadIdx.x; i < kStride * kStride; i += 32) {
        numbers[i] = T(by_rows ? i / kStride : i % kStride);
        numbers[kStride * kStride + i] = T(by_rows ? i % kStride : i / kStride);
    }
    __syncthreads();
    wmma::load_matrix_sync(rows, numbers, kStride, layout...);
    wmma::load_matrix_sync(columns, numbers + kStride * kStride, kStride, layout...);
    for (int i = 0; i < rows.num_elements; ++i)
        places[threadIdx.x][i] = int(rows.x[i]) * kStride + int(columns.x[i]);
    __syncthreads();
    if (threadIdx.x != 0) return;
    Checksum all{" all"};
    for (int lane = 0; lane < 32; ++lane) {
        for (int i = 0; i < rows.num_elements; ++i) {
            all.add(places[lane][i]);
            if (lane != 0 && (i != 0 || (lane & (lane - 1)) != 0)) continue;
            if (lane != 0) printf("; lane %d:", lane);
            printf(" %d,%d", places[lane][i] / kStride, places[lane][i] % kStride);
        }
    }
    all.show();
}

template <class Use, int m, int n, int k, class T>
void show_layouts(const char* name) {
    OnDevice<Stored<T>, 2 * kStride * kStride> numbers;
    for (const bool by_rows : {true, false}) {
        printf("%s of %dx%dx%d, %s:", name, m, n, k, by_rows ? "rows" : "columns");
        if constexpr (std::is_same_v<Use, accumulator>) {
            show_layout<wmma::fragment<Use, m, n, k, T>><<<1, 32>>>(
                by_rows, numbers.data, by_rows ? wmma::mem_row_major : wmma::mem_col_major);
        } else if (by_rows) {
            show_layout<wmma::fragment<Use, m, n, k, T, row_major>><<<1, 32>>>(true, numbers.data);
        } else {
            show_layout<wmma::fragment<Use, m, n, k, T, col_major>><<<1, 32>>>(false, numbers.data);
        }
        cudaDeviceSynchronize();
    }
}

template <int m, int n, int k, class In, class Sum, class LayoutA, class LayoutB, class Out>
__global__ void multiply(Out* out, bool saturate) {
    __shared__ __align__(32) Stored<In> a[kStride * kStride], b[kStride * kStride];
    __shared__ __align__(32) Sum c[kStride * kStride];
    const int trial = blockIdx.x;
    for (int i = threadIdx.x; i < kStride * kStride; i += 32) {
        a[i] = operand<Stored<In>>(trial, 3 * i);
        b[i] = operand<Stored<In>>(trial, 3 * i + 1);
        c[i] = trial == 3 ? Sum(0) : operand<Sum>(trial, 3 * i + 2);
    }
    __syncthreads();
    wmma::fragment<matrix_a, m, n, k, In, LayoutA> left;
    wmma::fragment<matrix_b, m, n, k, In, LayoutB> right;
    wmma::fragment<accumulator, m, n, k, Sum> sum;
    wmma::fragment<accumulator, m, n, k, Out> result;
    wmma::load_matrix_sync(left, a, kStride);
    wmma::load_matrix_sync(right, b, kStride);
    wmma::load_matrix_sync(sum, c, kStride, wmma::mem_col_major);
    if constexpr (std::is_same_v<In, wmma::precision::tf32>) {
        for (float& x : left.x) x = wmma::__float_to_tf32(x);
    }
    if constexpr (std::is_integral_v<Sum>) {
        wmma::mma_sync(result, left, right, sum, saturate);
    } else {
        wmma::mma_sync(result, left, right, sum);
    }
    for (Out& x : result.x) x = plain(x);
    if (trial % 2 == 0)
        wmma::store_matrix_sync(out + trial * m * n, result, n, wmma::mem_row_major);
    if (trial % 2 == 1)
        wmma::store_matrix_sync(out + trial * m * n, result, m, wmma::mem_col_major);
}

template <int m, int n, int k, class In, class Sum, class LayoutA, class LayoutB, class Out = Sum>
void show_product(const char* name, bool saturate = false) {
    OnDevice<Out, kTrials * m * n> out;
    multiply<m, n, k, In, Sum, LayoutA, LayoutB><<<kTrials, 32>>>(out.data, saturate);
    show_checksum(name, out);
}

#define LAYOUTS(Use, m, n, k, T) show_layouts<Use, m, n, k, T>(#T " " #Use)
#define PRODUCT(...) show_product<__VA_ARGS__>(#__VA_ARGS__)

template <int m, int n>
void show_shape() {
    LAYOUTS(matrix_a, m, n, 16, half);
    LAYOUTS(matrix_b, m, n, 16, half);
    LAYOUTS(matrix_a, m, n, 16, nv_bfloat16);
    LAYOUTS(matrix_b, m, n, 16, nv_bfloat16);
    LAYOUTS(matrix_a, m, n, 16, signed char);
    LAYOUTS(matrix_b, m, n, 16, unsigned char);
    LAYOUTS(accumulator, m, n, 16, half);
    LAYOUTS(accumulator, m, n, 16, float);
    LAYOUTS(accumulator, m, n, 16, int);
    PRODUCT(m, n, 16, half, float, row_major, col_major);
    PRODUCT(m, n, 16, half, half, col_major, row_major);
    PRODUCT(m, n, 16, nv_bfloat16, float, row_major, row_major);
    PRODUCT(m, n, 16, signed char, int, col_major, col_major);
}

int main() {
    show_shape<16, 16>();
    show_shape<32, 8>();
    show_shape<8, 32>();
    show_product<16, 16, 16, unsigned char, int, row_major, col_major>("saturated", true);
    PRODUCT(16, 16, 16, half, half, row_major, col_major, float);
    PRODUCT(16, 16, 16, half, float, row_major, col_major, half);
    LAYOUTS(matrix_a, 16, 16, 8, wmma::precision::tf32);
    LAYOUTS(matrix_b, 16, 16, 8, wmma::precision::tf32);
    LAYOUTS(accumulator, 16, 16, 8, float);
    PRODUCT(16, 16, 8, wmma::precision::tf32, float, row_major, col_major);
    LAYOUTS(matrix_a, 8, 8, 4, double);
    LAYOUTS(matrix_b, 8, 8, 4, double);
    LAYOUTS(accumulator, 8, 8, 4, double);
    PRODUCT(8, 8, 4, double, double, row_major, col_major);
}
