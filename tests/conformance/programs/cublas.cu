// The results of cuBLAS and cuBLASLt.
#include "cublas.cuh"

#include <cmath>

#define SHOW(array, ...) array.show(#__VA_ARGS__, __VA_ARGS__)
#define SHOW_RESULT(result, ...) (__VA_ARGS__, show_value(#__VA_ARGS__, result))

cublasHandle_t h;
const float zero = 0, one = 1, two = 2, three = 3;
const double wide_two = 2, wide_three = 3;

void vectors() {
    Numbers<float> x(12, 1), y(12, 2);
    Numbers<double> u(12, 3), v(12, 4);
    int place = -1;
    float sum = -1;
    double wide_sum = -1;
    for (int step : {1, 3, 0, -2}) {
        VALUE(step);
        SHOW_RESULT(place, cublasIsamax(h, 4, x, step, &place));
        SHOW_RESULT(place, cublasIdamin(h, 4, u, step, &place));
        SHOW_RESULT(sum, cublasSasum(h, 4, x, step, &sum));
        SHOW_RESULT(lround(1000 * sum), cublasSnrm2(h, 4, x, step, &sum));
        SHOW_RESULT(wide_sum, cublasDdot(h, 4, u, step, v, 2, &wide_sum));
        SHOW(y, cublasSaxpy(h, 4, &two, x, step, y, 1));
        SHOW(v, cublasDcopy(h, 4, u, step, v, 3));
        SHOW(u, cublasDscal(h, 4, &wide_two, u, step));
    }
    SHOW_RESULT(place, cublasIsamax(h, 0, x, 1, &place));
    SHOW_RESULT(sum, cublasSdot(h, -1, x, 1, y, 1, &sum));
    SHOW(x, cublasSswap(h, 5, x, -2, y, 1));
    SHOW(y, cublasSrot(h, 6, x, 1, y, 2, &two, &three));
    SHOW(x, cublasSaxpy(h, 12, &one, x, 1, x, 1));

    Numbers<float> scalars(2, 5);
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
    SHOW(scalars, cublasSdot(h, 12, x, 1, y, 1, scalars + 1));
    SHOW(y, cublasSscal(h, 3, scalars + 1, y, 1));
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
}

void copies() {
    Numbers<float> a(12, 6);
    float host[12] = {10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21};
    SHOW(a, cublasSetVector(3, sizeof(float), host, 2, a, 3));
    SHOW(a, cublasSetMatrix(2, 3, sizeof(float), host, 3, a, 4));
    cublasGetMatrix(3, 2, sizeof(float), a, 3, host, 3);
    cublasGetVectorAsync(2, sizeof(float), a, 5, host + 8, 1, nullptr);
    cudaDeviceSynchronize();
    show_row("host", host, 12);
}

void products() {
    Numbers<float> a(40, 7), b(40, 8), c(16, 9);
    for (cublasOperation_t first : {N, T}) {
        SHOW(c, cublasSgemv(h, first, 3, 4, &two, a, 5, b, 2, &one, c, -3));
        for (cublasOperation_t second : {N, CUBLAS_OP_C}) {
            SHOW(c, cublasSgemm(h, first, second, 3, 4, 5, &two, a, 6, b, 7, &one, c, 4));
            SHOW(c, cublasSgeam(h, first, second, 3, 4, &two, a, 6, &three, b, 7, c, 4));
        }
    }
    SHOW(c, cublasSger(h, 3, 4, &two, a, -2, b, 3, c, 4));
    SHOW(c, cublasSgemm(h, N, N, 4, 4, 0, &two, a, 4, b, 1, &two, c, 4));
    SHOW(c, cublasSgemv(h, N, 4, 0, &two, a, 4, b, 1, &two, c, 1));
    SHOW(c, cublasSgeam(h, N, T, 4, 4, &two, c, 4, &one, b, 4, c, 4));
    SHOW(c, cublasSgeam(h, T, N, 4, 4, &one, a, 4, &zero, nullptr, 4, c, 4));
    cudaMemset(c, 0xff, 16 * sizeof(float));
    SHOW(c, cublasSgemm(h, N, N, 4, 4, 2, &one, a, 4, b, 2, &zero, c, 4));
    cudaMemset(a, 0xff, 16 * sizeof(float));
    SHOW(c, cublasSgemm(h, N, N, 4, 4, 2, &zero, a, 4, b, 2, &two, c, 4));

    // Larger than a tile, and than what is packed at once.
    const int m = 141, n = 13, k = 300;
    Numbers<float> left(m * k, 10), right(k * n, 11), result(m * n, 12);
    Numbers<double> wide_left(m * k, 10), wide_right(k * n, 11), wide_result(m * n, 12);
    SHOW(result, cublasSgemm(h, N, N, m, n, k, &two, left, m, right, k, &three, result, m));
    SHOW(wide_result, cublasDgemm(h, T, T, m, n, k, &wide_two, wide_left, k, wide_right, n,
                                  &wide_three, wide_result, m));
}

void batches() {
    Numbers<float> a(60, 13), b(60, 14), c(24, 15);
    SHOW(c, cublasSgemmStridedBatched(h, T, N, 2, 3, 4, &one, a, 4, 9, b, 4, 0, &two, c, 2, 8, 3));
    SHOW(c, cublasSgemmStridedBatched(h, N, N, 2, 3, 4, &one, a, 6, 2, b, 4, 12, &one, c, 6, 2, 3));
    float* pointers[] = {a + 8, a, b, b + 20, c + 12, c};
    OnDevice<float*, 6> list(pointers);
    SHOW(c, cublasSgemmBatched(h, N, T, 2, 3, 4, &two, list.data, 2, list.data + 2, 3, &one,
                               list.data + 4, 2, 2));
}

void mixed_types() {
    Numbers<half> a(32, 16), b(32, 17), c(16, 18);
    Numbers<__nv_bfloat16> u(32, 16), v(32, 17), w(16, 18);
    Numbers<int8_t> i(32, 16), j(32, 17);
    Numbers<int> whole(16, 18);
    Numbers<float> real(16, 18);
    const half small_one = 1.0f, small_two = 2.0f;
    const float large = 1001;
    const int whole_two = 2;
    const auto any = CUBLAS_GEMM_DEFAULT;
    SHOW(c, cublasHgemm(h, N, N, 4, 4, 8, &small_two, a, 4, b, 8, &small_one, c, 4));
    SHOW(c, cublasGemmEx(h, N, T, 4, 4, 8, &large, a, CUDA_R_16F, 4, b, CUDA_R_16F, 4, &one, c,
                         CUDA_R_16F, 4, CUBLAS_COMPUTE_32F, any));
    SHOW(real, cublasGemmEx(h, T, N, 4, 4, 8, &large, a, CUDA_R_16F, 8, b, CUDA_R_16F, 8, &one,
                            real, CUDA_R_32F, 4, CUDA_R_32F, any));
    SHOW(real, cublasSgemmEx(h, N, N, 4, 4, 8, &two, u, CUDA_R_16BF, 4, v, CUDA_R_16BF, 8, &zero,
                             real, CUDA_R_32F, 4));
    SHOW(w,
         cublasGemmStridedBatchedEx(h, N, N, 4, 2, 4, &large, u, CUDA_R_16BF, 4, 16, v, CUDA_R_16BF,
                                    4, 8, &zero, w, CUDA_R_16BF, 4, 8, 2, CUBLAS_COMPUTE_32F, any));
    SHOW(whole, cublasGemmEx(h, T, N, 4, 4, 8, &whole_two, i, CUDA_R_8I, 8, j, CUDA_R_8I, 8,
                             &whole_two, whole, CUDA_R_32I, 4, CUBLAS_COMPUTE_32I, any));
}

void epilogues() {
    Numbers<float> a(32, 19), b(32, 20), c(16, 21), d(16, 22), bias(8, 23), inputs(16, 24);
    for (cublasLtEpilogue_t epilogue :
         {CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_EPILOGUE_BIAS, CUBLASLT_EPILOGUE_RELU_BIAS,
          CUBLASLT_EPILOGUE_GELU, CUBLASLT_EPILOGUE_GELU_AUX_BIAS, CUBLASLT_EPILOGUE_DGELU}) {
        VALUE(int(epilogue));
        LtProduct product(8, 2, 4);
        product.set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
        if (epilogue & CUBLASLT_EPILOGUE_BIAS)
            product.set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias.data);
        if (epilogue >= CUBLASLT_EPILOGUE_GELU_AUX) {
            product.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, inputs.data);
            product.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t{8});
        }
        float host[16];
        const cublasStatus_t status = product.run(h, 0.25f, a, b, 0.5f, c, d);
        cudaMemcpy(host, d, sizeof host, cudaMemcpyDeviceToHost);
        for (float value : host) printf("%ld ", lround(100 * value));
        inputs.show("inputs", status);
    }
    LtProduct product(8, 2, 4);
    product.set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias.data);
    product.set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_BGRADB);
    product.set(CUBLASLT_MATMUL_DESC_TRANSB, T);
    product.set(product.b, CUBLASLT_MATRIX_LAYOUT_ROWS, int64_t{2});
    product.set(product.b, CUBLASLT_MATRIX_LAYOUT_COLS, int64_t{4});
    SHOW(bias, product.run(h, 2, a, b, 0, d, d));

    LtProduct by_rows(2, 2, 4);
    by_rows.set(by_rows.a, CUBLASLT_MATRIX_LAYOUT_LD, int64_t{4});
    for (cublasLtMatrixLayout_t layout : {by_rows.a, by_rows.b, by_rows.d}) {
        by_rows.set(layout, CUBLASLT_MATRIX_LAYOUT_ORDER, CUBLASLT_ORDER_ROW);
        by_rows.set(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 2);
        by_rows.set(layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, int64_t{8});
    }
    SHOW(c, by_rows.run(h, 1, a, b, 1, c, c));
}

int main() {
    cublasCreate(&h);
    vectors();
    copies();
    products();
    batches();
    mixed_types();
    epilogues();
    cublasDestroy(h);
    for (int code : {0, 1, 3, 7, 8, 11, 13, 14, 15, 16})
        printf("%s: %s\n", cublasGetStatusName(cublasStatus_t(code)),
               cublasGetStatusString(cublasStatus_t(code)));
}
