#include "sim/cuda/libraries/cublas/handle.hpp"

using namespace cudasim;
using namespace cudasim::cublas;

namespace {

template <class T>
cublasStatus_t get_setting(const char* name, cublasHandle_t handle, T cublasContext::*setting,
                           T* result) {
    return blas_call(name, handle, [&](Call& call, cublasContext& context) {
        *need_pointer(call, "result", result) = context.*setting;
    });
}

template <class Mode>
cublasStatus_t set_mode(const char* name, cublasHandle_t handle, Mode cublasContext::*setting,
                        Mode value, unsigned known_bits) {
    return blas_call(name, handle, [&](Call& call, cublasContext& context) {
        need_choice(call, "mode", value, (value & ~known_bits) == 0);
        context.*setting = value;
    });
}

}  // namespace

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
    return status_call(__func__, CUBLAS_STATUS_NOT_INITIALIZED, [&](Call& call) {
        *need_pointer(call, "handle", handle) = Handles<cublasContext>::create({}, "cublasDestroy");
    });
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
    return blas_call(__func__, [&](Call& call) {
        Handles<cublasContext>::destroy(call, handle);
        wait_for_all();
    });
}

cublasStatus_t cublasGetVersion(cublasHandle_t /*handle*/, int* version) {
    return blas_call(__func__,
                     [&](Call& call) { *need_pointer(call, "version", version) = CUBLAS_VERSION; });
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    return blas_call(__func__, handle, [&](Call& call, cublasContext& context) {
        call.stream(stream);
        context.stream = stream;
    });
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
    return get_setting(__func__, handle, &cublasContext::stream, stream);
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
    return set_mode(__func__, handle, &cublasContext::pointer_mode, mode, 1);
}

cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode) {
    return get_setting(__func__, handle, &cublasContext::pointer_mode, mode);
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
    return set_mode(__func__, handle, &cublasContext::math_mode, mode,
                    CUBLAS_TF32_TENSOR_OP_MATH | CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION);
}

cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
    return get_setting(__func__, handle, &cublasContext::math_mode, mode);
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode) {
    return set_mode(__func__, handle, &cublasContext::atomics_mode, mode, 1);
}

cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t* mode) {
    return get_setting(__func__, handle, &cublasContext::atomics_mode, mode);
}

// The simulator needs no workspace.
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* /*workspace*/, size_t /*bytes*/) {
    return blas_call(__func__, handle, [](Call&, cublasContext&) {});
}
