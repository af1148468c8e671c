// What the programs on cuBLAS share. Their inputs are small whole numbers, so that every sum is
// exact, whatever its order.
#pragma once

#include <cublasLt.h>
#include <cublas_v2.h>

#include <vector>

#include "show.cuh"

constexpr cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;

/// An array on the device, with values from -3 to 3 that depend on `seed`.
template <class Number>
struct Numbers {
    Number* data = nullptr;
    int count;

    Numbers(int length, unsigned seed) : count(length) {
        std::vector<Number> host;
        for (int i = 0; i < count; ++i) {
            seed = seed * 1103515245 + 12345;
            host.push_back(Number(float(int(seed >> 16) % 7 - 3)));
        }
        cudaMalloc(&data, count * sizeof(Number));
        cudaMemcpy(data, host.data(), count * sizeof(Number), cudaMemcpyHostToDevice);
    }
    Numbers(const Numbers&) = delete;
    ~Numbers() { cudaFree(data); }
    operator Number*() const { return data; }

    /// Prints the first values, and a sum that depends on every value and its place.
    void show(const char* label, cublasStatus_t status, const char* format = " %g") const {
        std::vector<Number> host(count);
        cudaMemcpy(host.data(), data, count * sizeof(Number), cudaMemcpyDeviceToHost);
        printf("%s -> %s:", label, cublasGetStatusName(status));
        double sum = 0;
        for (int i = 0; i < count; ++i) {
            if (i < 16) printf(format, float(host[i]) + 0.0);
            sum += float(host[i]) * (i % 31 + 1.0);
        }
        if (count > 16) printf(" ... %.17g", sum);
        printf("\n");
    }
};

/// A product for cuBLASLt: (m by k) times (k by n), with each matrix packed.
struct LtProduct {
    cublasLtMatmulDesc_t description;
    cublasLtMatrixLayout_t a, b, d;

    LtProduct(int m, int n, int k, cudaDataType type = CUDA_R_32F) {
        cublasLtMatmulDescCreate(&description, CUBLAS_COMPUTE_32F, CUDA_R_32F);
        cublasLtMatrixLayoutCreate(&a, type, m, k, m);
        cublasLtMatrixLayoutCreate(&b, type, k, n, k);
        cublasLtMatrixLayoutCreate(&d, type, m, n, m);
    }
    LtProduct(const LtProduct&) = delete;
    ~LtProduct() {
        cublasLtMatmulDescDestroy(description);
        for (cublasLtMatrixLayout_t each : {a, b, d}) cublasLtMatrixLayoutDestroy(each);
    }

    template <class Value>
    cublasStatus_t set(cublasLtMatmulDescAttributes_t attribute, Value value) {
        return cublasLtMatmulDescSetAttribute(description, attribute, &value, sizeof value);
    }
    template <class Value>
    static void set(cublasLtMatrixLayout_t layout, cublasLtMatrixLayoutAttribute_t attribute,
                    Value value) {
        cublasLtMatrixLayoutSetAttribute(layout, attribute, &value, sizeof value);
    }
    cublasStatus_t run(cublasHandle_t handle, float alpha, const void* left, const void* right,
                       float beta, const void* added, void* result) {
        return cublasLtMatmul(cublasLtHandle_t(handle), description, &alpha, left, a, right, b,
                              &beta, added, d, result, d, nullptr, nullptr, 0, nullptr);
    }
};
