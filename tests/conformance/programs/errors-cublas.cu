// What cuBLAS returns for bad arguments, and which mistakes show only later, as a kernel's fault.
// runs: arguments types layouts host-matrix host-pointers host-scalar null-matrix
#include <fcntl.h>
#include <unistd.h>

#include "cublas.cuh"

/// cuBLAS prints the number of a bad argument, which is kept out of the recording.
#define STATUS(...) show_status(#__VA_ARGS__, [&] { return __VA_ARGS__; })

template <class Call>
cublasStatus_t quietly(const Call& call) {
    fflush(stdout);
    const int output = dup(1), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, 1);
    const cublasStatus_t status = call();
    fflush(stdout);
    dup2(output, 1);
    close(output);
    close(nowhere);
    return status;
}

template <class Call>
void show_status(const char* text, const Call& call) {
    printf("%s -> %s\n", text, cublasGetStatusName(quietly(call)));
}

cublasHandle_t h;
const float one = 1;
float host[64];

void arguments(float* a, float* b, float* c) {
    STATUS(cublasSgemm(nullptr, N, N, 2, 3, 4, &one, a, 2, b, 4, &one, c, 2));
    STATUS(cublasSgemm(h, cublasOperation_t(7), N, 2, 3, 4, &one, a, 4, b, 4, &one, c, 2));
    STATUS(cublasSgemm(h, N, N, -1, 3, 4, &one, a, 2, b, 4, &one, c, 2));
    STATUS(cublasSgemm(h, N, N, 2, 3, -1, &one, a, 2, b, 4, &one, c, 2));
    STATUS(cublasSgemm(h, N, N, 2, 3, 4, &one, a, 1, b, 4, &one, c, 2));
    STATUS(cublasSgemm(h, T, N, 2, 3, 4, &one, a, 3, b, 4, &one, c, 2));
    STATUS(cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 3, &one, c, 2));
    STATUS(cublasSgemm(h, N, T, 2, 3, 4, &one, a, 2, b, 3, &one, c, 2));
    STATUS(cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 4, &one, c, 1));
    STATUS(cublasSgemm(h, N, N, 0, 3, 4, &one, a, 0, b, 4, &one, c, 0));
    STATUS(cublasSgemm(h, N, N, 0, 3, 4, &one, nullptr, 1, nullptr, 4, &one, nullptr, 1));
    STATUS(cublasSgemm(h, N, N, 2, 3, 4, nullptr, a, 2, b, 4, &one, c, 2));
    STATUS(cublasSgemmStridedBatched(h, N, N, 2, 3, 4, &one, a, 2, 8, b, 4, 12, &one, c, 2, 6, -1));
    STATUS(cublasSgemmStridedBatched(h, N, N, 2, 3, 4, &one, a, 2, 8, b, 4, 12, &one, c, 2, 0, 2));
    STATUS(cublasSgemv(h, T, 3, 2, &one, a, 2, b, 1, &one, c, 1));
    STATUS(cublasSgemv(h, N, 3, 2, &one, a, 3, b, 0, &one, c, 1));
    STATUS(cublasSger(h, 3, 2, &one, a, 1, b, 0, c, 3));
    STATUS(cublasSgeam(h, T, N, 2, 2, &one, c, 2, &one, b, 2, c, 2));
    STATUS(cublasSgeam(h, N, N, 2, 2, &one, a, 2, &one, c, 3, c, 2));
    STATUS(cublasSgeam(h, N, T, 2, 3, &one, a, 2, &one, b, 2, c, 2));
    STATUS(cublasSaxpy(h, -1, &one, a, 1, b, 1));
    STATUS(cublasSetVector(2, 4, host, 0, a, 1));
    STATUS(cublasSetVector(2, 0, host, 1, a, 1));
    STATUS(cublasSetVector(100, 4, host, 1, a, 1));
    STATUS(cublasSetMatrix(-1, 2, 4, host, 2, a, 2));
    STATUS(cublasSetMatrix(3, 2, 4, host, 2, a, 3));
    STATUS(cublasSetPointerMode(h, cublasPointerMode_t(2)));
    STATUS(cublasSgemv(h, N, 3, 2, &one, a, 3, b, 1, &one, c, 0));
    STATUS(cublasSgemv(h, N, 0, 2, &one, a, 0, b, 1, &one, c, 1));
    STATUS(cublasDestroy(nullptr));
}

void types(void* a, void* b, void* c) {
    const cudaDataType all[] = {CUDA_R_16F, CUDA_R_16BF, CUDA_R_32F,
                                CUDA_R_64F, CUDA_R_8I,   CUDA_R_32I};
    const double scale = 1.0000001;  // Not 0 as any type.
    for (int compute : {64, 65, 68, 69, 70, 71, 72, 73, 74, 75, 77}) {
        printf("compute %d takes", compute);
        for (int i = 0; i < 6 * 6 * 6; ++i) {
            const cudaDataType first = all[i / 36], second = all[i / 6 % 6], result = all[i % 6];
            const cublasStatus_t status = quietly([&] {
                return cublasGemmEx(h, T, N, 4, 4, 4, &scale, a, first, 4, b, second, 4, &scale, c,
                                    result, 4, cublasComputeType_t(compute), CUBLAS_GEMM_DEFAULT);
            });
            if (status == CUBLAS_STATUS_SUCCESS) printf(" %d*%d=%d", first, second, result);
            if (status != CUBLAS_STATUS_SUCCESS && status != CUBLAS_STATUS_NOT_SUPPORTED)
                printf(" (%d)", status);
        }
        printf("\n");
    }
}

void layouts(float* a, float* b, float* c) {
    const auto run_with = [&](cublasLtMatrixLayoutAttribute_t attribute, auto value) {
        LtProduct product(4, 4, 4);
        product.set(product.b, attribute, value);
        return product.run(h, 1, a, b, 0, c, c);
    };
    STATUS(run_with(CUBLASLT_MATRIX_LAYOUT_LD, int64_t{3}));
    STATUS(run_with(CUBLASLT_MATRIX_LAYOUT_ROWS, int64_t{3}));
    STATUS(run_with(CUBLASLT_MATRIX_LAYOUT_COLS, int64_t{3}));
    STATUS(run_with(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 2));
    STATUS(run_with(CUBLASLT_MATRIX_LAYOUT_TYPE, CUDA_R_16F));
    LtProduct product(4, 4, 4);
    STATUS(product.set(CUBLASLT_MATMUL_DESC_TRANSA, int64_t{1}));
    STATUS(product.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, 4));
    product.set(product.a, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 2);
    product.set(product.d, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 2);
    product.set(product.d, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, int64_t{16});
    STATUS(product.run(h, 1, a, b, 0, c, c));
    LtProduct scaled(4, 4, 4);
    scaled.set(CUBLASLT_MATMUL_DESC_SCALE_TYPE, CUDA_R_16F);
    STATUS(scaled.run(h, 1, a, b, 0, c, c));
    LtProduct biased(4, 4, 4);
    biased.set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, b);
    STATUS(biased.run(h, 1, a, b, 0, c, c));
    biased.set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, nullptr);
    biased.set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_BIAS);
    STATUS(biased.run(h, 1, a, b, 0, c, c));
    STATUS(cublasLtMatrixLayoutDestroy(nullptr));
}

int main(int, char** words) {
    const auto is = [&](const char* name) { return strcmp(words[1], name) == 0; };
    cublasCreate(&h);
    Numbers<float> a(64, 1), b(64, 2), c(64, 3);
    if (is("arguments")) arguments(a, b, c);
    if (is("types")) types(a, b, c);
    if (is("layouts")) layouts(a, b, c);
    if (is("host-matrix")) STATUS(cublasSgemm(h, N, N, 2, 3, 4, &one, host, 2, b, 4, &one, c, 2));
    if (is("null-matrix"))
        STATUS(cublasSgemm(h, N, N, 2, 3, 4, &one, nullptr, 2, b, 4, &one, c, 2));
    if (is("host-pointers")) {
        float* list[] = {a, b, c};
        STATUS(
            cublasSgemmBatched(h, N, N, 2, 3, 4, &one, list, 2, list + 1, 4, &one, list + 2, 2, 1));
    }
    if (is("host-scalar")) {
        cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
        STATUS(cublasSaxpy(h, 4, &one, a, 1, b, 1));
    }
    CALL(cudaDeviceSynchronize());
    STATUS(cublasScopy(h, 4, a, 1, b, 1));
}
