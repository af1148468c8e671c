// The loop of the naive kernel in kernels.cu, in plain C++: plain_product SIZE
#include <algorithm>
#include <cstdlib>
#include <vector>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const std::size_t n = std::atoi(argv[1]);
    std::vector<float> a(n * n, 1), b(n * n, 1), c(n * n);
    for (std::size_t row = 0; row < n; ++row) {
        for (std::size_t column = 0; column < n; ++column) {
            float sum = 0;
            for (std::size_t k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
            c[row * n + column] = sum;
        }
    }
    return std::count(c.begin(), c.end(), static_cast<float>(n)) == std::ssize(c) ? 0 : 1;
}
