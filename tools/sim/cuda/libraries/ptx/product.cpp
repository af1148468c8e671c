// For floats, a tensor core adds all the terms of an element in one step. The products are exact.
// Each term is cut off 25 bits below the largest exponent, and the sum is rounded once: toward
// zero for a float, and to the nearest for a half. A zero is always positive.
#include "sim/cuda/libraries/ptx/product.hpp"

#include <cmath>
#include <numeric>

#include "sim/cuda/libraries/ptx/copies.hpp"
#include "sim/engine/float16.hpp"

namespace cudasim::ptx {
namespace {

constexpr int kKeptBits = 25;
constexpr int kLowestExponent = -133;
/// Exponents for zero, which then never is the largest, and for what is not finite.
constexpr int kOfZero = -1000, kOfInfinity = 4000;
constexpr unsigned kMostTerms = 16;

struct alignas(8) Matrix {
    char bytes[kMostMatrixBytes];

    template <class T>
    T& element(unsigned index) {
        return reinterpret_cast<T*>(bytes)[index];
    }
};

/// A's rows, B's columns, and C's rows, which become D's.
struct Operands {
    Matrix a, b, c, d;
};

float real_in(Matrix& matrix, Number number, unsigned index) {
    switch (number) {
        case Number::Half: return widen(Float16::Half, matrix.element<std::uint16_t>(index));
        case Number::BFloat: return widen(Float16::BFloat, matrix.element<std::uint16_t>(index));
        case Number::Tf32: return std::bit_cast<float>(matrix.element<unsigned>(index) & ~0x1fffU);
        default: return matrix.element<float>(index);
    }
}

/// As its type stores it: a subnormal number has that of the smallest normal one.
int exponent_of(float value, Number number) {
    const int stored = std::bit_cast<unsigned>(value) >> 23 & 0xff;
    if (stored == 0xff) return kOfInfinity;
    return value == 0 ? kOfZero : std::max(stored - 127, number == Number::Half ? -14 : -126);
}

double power_of_two(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

/// A row of A or a column of B, filled up with zeros.
struct Factors {
    double values[kMostTerms];
    std::int16_t exponents[kMostTerms];

    void read(Matrix& matrix, Number number, unsigned first, unsigned length) {
        for (unsigned i = 0; i < kMostTerms; ++i) {
            const float value = i < length ? real_in(matrix, number, first + i) : 0;
            values[i] = value;
            exponents[i] = exponent_of(value, number);
        }
    }
};

/// Before its last rounding. The loops are written so that the compiler can vectorize them.
double sum_of_products(const Factors& a, const Factors& b, float c, int exponent_of_c) {
    std::int16_t largest = std::max(exponent_of_c, kLowestExponent);
    for (unsigned i = 0; i < kMostTerms; ++i) {
        const std::int16_t exponent = a.exponents[i] + b.exponents[i];
        largest = exponent > largest ? exponent : largest;
    }
    if (largest >= kOfInfinity + kOfZero)
        return std::inner_product(a.values, a.values + kMostTerms, b.values, double{c});
    const double scale = power_of_two(kKeptBits - largest);
    // Each product is less than 4 at its exponent, so 16 of them fit.
    int sum = 0;
    for (unsigned i = 0; i < kMostTerms; ++i) sum += int(a.values[i] * b.values[i] * scale);
    return (double(sum) + int(c * scale)) * power_of_two(largest - kKeptBits);
}

unsigned float_toward_zero(double value) {
    if (value != value) return 0x7fffffff;
    if (std::abs(value) < 0x1p-149) return 0;
    const float nearest = value;
    const bool overflows = std::abs(value) >= 0x1p128;
    return std::bit_cast<unsigned>(nearest) - (!overflows && std::abs(nearest) > std::abs(value));
}

void add_terms(const Product& product, Operands& in, unsigned first, unsigned count) {
    Factors row, columns[32];
    for (unsigned j = 0; j < product.n; ++j)
        columns[j].read(in.b, product.b, j * product.k + first, count);
    for (unsigned i = 0; i < product.m; ++i) {
        row.read(in.a, product.a, i * product.k + first, count);
        for (unsigned j = 0, index = i * product.n; j < product.n; ++j, ++index) {
            const float c = real_in(in.c, product.c, index);
            const double sum = sum_of_products(row, columns[j], c, exponent_of(c, product.c));
            if (product.d == Number::Half && product.c == Number::Float) {
                const auto single = std::bit_cast<float>(float_toward_zero(sum));
                in.d.element<std::uint16_t>(index) = narrow(Float16::Half, single);
            } else if (product.d == Number::Half) {
                const std::uint16_t bits = narrow(Float16::Half, sum);
                in.d.element<std::uint16_t>(index) = bits == 0x8000 ? 0 : bits;
            } else {
                in.d.element<unsigned>(index) = float_toward_zero(sum);
            }
        }
    }
}

void multiply_floats(const Product& product, Operands& in) {
    // For tf32, nvcc makes two steps of WMMA's product.
    if (product.a != Number::Tf32 || product.n == 8) return add_terms(product, in, 0, product.k);
    add_terms(product, in, 0, 4);
    in.c = in.d;
    add_terms(product, in, 4, 4);
}

void multiply_doubles(const Product& product, Operands& in) {
    for (unsigned index = 0; index < unsigned{product.m} * product.n; ++index) {
        const double* row = &in.a.element<double>(index / product.n * product.k);
        const double* column = &in.b.element<double>(index % product.n * product.k);
        double sum = in.c.element<double>(index);
        for (unsigned i = 0; i < product.k; ++i) sum = std::fma(row[i], column[i], sum);
        in.d.element<double>(index) = sum;
    }
}

void multiply_integers(const Product& product, Operands& in) {
    const auto byte = [](Matrix& matrix, Number number, unsigned index) -> int {
        const auto bits = matrix.element<std::uint8_t>(index);
        return number == Number::Int8 ? static_cast<std::int8_t>(bits) : bits;
    };
    for (unsigned index = 0; index < unsigned{product.m} * product.n; ++index) {
        const unsigned row = index / product.n * product.k, column = index % product.n * product.k;
        std::int64_t sum = in.c.element<int>(index);
        for (unsigned i = 0; i < product.k; ++i)
            sum += byte(in.a, product.a, row + i) * byte(in.b, product.b, column + i);
        if (product.saturates) sum = std::clamp<std::int64_t>(sum, INT32_MIN, INT32_MAX);
        in.d.element<int>(index) = static_cast<int>(sum);
    }
}

struct ProductShare : Share {
    const void *d, *a, *b, *c;
};

}  // namespace

void multiply_fragments(const Lane& lane, const Product& product, void* d, const void* a,
                        const void* b, const void* c) {
    count_overlap(lane);
    ProductShare own{{lane}, d, a, b, c};
    as_a_warp(own, [&](const auto& shares) {
        const auto all = [&](const void* ProductShare::*operand) {
            Fragments fragments;
            for (unsigned i = 0; i < kWarpSize; ++i)
                fragments[i] = const_cast<void*>(shares[i]->*operand);
            return fragments;
        };
        Operands operands;
        gather(product.layout(Role::A, product.a), all(&ProductShare::a), &operands.a);
        gather(product.layout(Role::B, product.b), all(&ProductShare::b), &operands.b, false);
        gather(product.layout(Role::C, product.c), all(&ProductShare::c), &operands.c);
        (product.d == Number::Int      ? multiply_integers
         : product.d == Number::Double ? multiply_doubles
                                       : multiply_floats)(product, operands);
        scatter(product.layout(Role::C, product.d), &operands.d, all(&ProductShare::d));
        lane.count("matrix_products");
    });
}

}  // namespace cudasim::ptx
