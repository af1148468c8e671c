// Kernels for timing the simulator: kernels tiled|naive|reduce SIZE
#include <cstdlib>
#include <string>
#include <vector>

constexpr int kTile = 16, kBlock = 256;

__global__ void tiled(const float* a, const float* b, float* c, int n) {
    __shared__ float a_tile[kTile][kTile], b_tile[kTile][kTile];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * kTile + y, column = blockIdx.x * kTile + x;
    float sum = 0;
    for (int start = 0; start < n; start += kTile) {
        a_tile[y][x] = a[row * n + start + x];
        b_tile[y][x] = b[(start + y) * n + column];
        __syncthreads();
        for (int k = 0; k < kTile; ++k) sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

__global__ void naive(const float* a, const float* b, float* c, int n) {
    const int row = blockIdx.y * kTile + threadIdx.y, column = blockIdx.x * kTile + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

__global__ void reduce(const float* values, float* sum, int n) {
    __shared__ float partial[kBlock];
    const int t = threadIdx.x, i = blockIdx.x * kBlock + t;
    partial[t] = i < n ? values[i] : 0;
    __syncthreads();
    for (int half = kBlock / 2; half > 0; half /= 2) {
        if (t < half) partial[t] += partial[t + half];
        __syncthreads();
    }
    if (t == 0) atomicAdd(sum, partial[0]);
}

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const std::string kernel = argv[1];
    const int n = std::atoi(argv[2]);
    const int inputs = kernel == "reduce" ? n : n * n, outputs = kernel == "reduce" ? 1 : n * n;
    std::vector<float> host(inputs, 1);
    float *a = nullptr, *b = nullptr, *c = nullptr;
    cudaMalloc(&a, inputs * sizeof(float));
    cudaMalloc(&b, inputs * sizeof(float));
    cudaMalloc(&c, outputs * sizeof(float));
    cudaMemcpy(a, host.data(), inputs * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(b, host.data(), inputs * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemset(c, 0, outputs * sizeof(float));
    const dim3 grid(n / kTile, n / kTile), block(kTile, kTile);
    if (kernel == "tiled") tiled<<<grid, block>>>(a, b, c, n);
    if (kernel == "naive") naive<<<grid, block>>>(a, b, c, n);
    if (kernel == "reduce") reduce<<<(n + kBlock - 1) / kBlock, kBlock>>>(a, c, n);
    cudaMemcpy(host.data(), c, outputs * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
    for (int i = 0; i < outputs; ++i) {
        if (host[i] != static_cast<float>(n)) return 1;
    }
}
