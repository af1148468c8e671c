// Each line where the warp splits says how often. No other line may be blamed.
__device__ int twice(int x) { return 2 * x; }

__global__ void split(int* out, int n) {
    __shared__ int tile[32];
    const int i = threadIdx.x;
    tile[i] = i;
    __syncthreads();
    if (i >= n) return;  // splits: 1
    const int half = n / 2;
    if (tile[i] < half) {  // splits: 1
        out[i] = 2;
    } else {
        out[i] = 1;
    }
    int sum = 0;
    for (int j = 0; j < i % 3; ++j) {  // splits: 2
        sum += j;
    }
    int left = i % 2;
    do {
        sum += left;
    } while (left-- > 0);  // splits: 1
    const int more = sum + 1;
    if (twice(i) < 7) sum += more;  // splits: 1
    const int other = sum;
    sum += i % 2 == 0 ? tile[0] : other;  // splits: 1
    if (min(i, 9) < 5) {                  // splits: 1
        ++sum;
    }
    out[i] += sum;
}

// The code that copies many parameters is long, and comes just before the __shared__ variable.
__global__ void many_parameters(int* a, int* b, int* c, int* d, int* e, int* f) {
    __shared__ int tile[32];
    tile[threadIdx.x] = *a + *b + *c + *d + *e + *f;
}

int main() {
    int* out;
    cudaMalloc(&out, 32 * sizeof(int));
    split<<<1, 32>>>(out, 30);
    many_parameters<<<1, 32>>>(out, out, out, out, out, out);
    cudaFree(out);
}
