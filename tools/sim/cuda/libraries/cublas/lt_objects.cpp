#include "sim/cuda/libraries/cublas/lt_objects.hpp"

using namespace cudasim;
using namespace cudasim::cublas;

namespace {

template <class Object>
cublasStatus_t create_object(const char* name, const char* destroy, Object** handle,
                             const Object& first) {
    return blas_call(name, [&](Call& call) {
        *need_pointer(call, "handle", handle) = Handles<Object>::create(first, destroy);
    });
}

/// As with free, a null pointer is allowed.
template <class Object>
cublasStatus_t destroy_object(const char* name, Object* handle) {
    return blas_call(name, [&](Call& call) {
        if (handle != nullptr) Handles<Object>::destroy(call, handle);
    });
}

/// The value that a program gives an attribute.
struct NewValue {
    const Call& call;
    const void* value;
    std::size_t bytes;

    template <class T>
    void store_in(T& member) const {
        if (bytes != sizeof member) {
            reject(call, kInvalidValue,
                   say::kAttributeSize({{"bytes", bytes}, {"size", sizeof member}}));
        }
        member = *static_cast<const T*>(need_pointer(call, "buf", value));
    }
};

}  // namespace

cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) {
    return create_object(__func__, "cublasLtDestroy", reinterpret_cast<cublasHandle_t*>(handle),
                         {});
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
    return blas_call(__func__, [&](Call& call) {
        Handles<cublasContext>::destroy(call, reinterpret_cast<cublasHandle_t>(handle));
        wait_for_all();
    });
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t* layout, cudaDataType type,
                                          uint64_t rows, uint64_t columns, int64_t leading) {
    return create_object(
        __func__, "cublasLtMatrixLayoutDestroy", layout,
        {type, static_cast<int64_t>(rows), static_cast<int64_t>(columns), leading});
}

cublasStatus_t cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t layout,
                                                cublasLtMatrixLayoutAttribute_t attribute,
                                                const void* value, size_t bytes) {
    return blas_call(__func__, [&](Call& call) {
        auto& object = Handles<cublasLtMatrixLayoutStruct>::live(call, layout);
        const NewValue given{call, value, bytes};
        switch (attribute) {
            case CUBLASLT_MATRIX_LAYOUT_TYPE: return given.store_in(object.type);
            case CUBLASLT_MATRIX_LAYOUT_ORDER: return given.store_in(object.order);
            case CUBLASLT_MATRIX_LAYOUT_ROWS: return given.store_in(object.rows);
            case CUBLASLT_MATRIX_LAYOUT_COLS: return given.store_in(object.columns);
            case CUBLASLT_MATRIX_LAYOUT_LD: return given.store_in(object.leading);
            case CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT: return given.store_in(object.count);
            case CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET: return given.store_in(object.stride);
        }
        need_choice(call, "attr", attribute, false);
    });
}

cublasStatus_t cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t layout) {
    return destroy_object(__func__, layout);
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* description,
                                        cublasComputeType_t compute, cudaDataType scale_type) {
    return create_object(__func__, "cublasLtMatmulDescDestroy", description, {compute, scale_type});
}

cublasStatus_t cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t description,
                                              cublasLtMatmulDescAttributes_t attribute,
                                              const void* value, size_t bytes) {
    return blas_call(__func__, [&](Call& call) {
        auto& object = Handles<cublasLtMatmulDescStruct>::live(call, description);
        const NewValue given{call, value, bytes};
        switch (attribute) {
            case CUBLASLT_MATMUL_DESC_COMPUTE_TYPE: return given.store_in(object.compute);
            case CUBLASLT_MATMUL_DESC_SCALE_TYPE: return given.store_in(object.scale_type);
            case CUBLASLT_MATMUL_DESC_POINTER_MODE: return given.store_in(object.pointer_mode);
            case CUBLASLT_MATMUL_DESC_TRANSA: return given.store_in(object.transa);
            case CUBLASLT_MATMUL_DESC_TRANSB: return given.store_in(object.transb);
            case CUBLASLT_MATMUL_DESC_EPILOGUE: return given.store_in(object.epilogue);
            case CUBLASLT_MATMUL_DESC_BIAS_POINTER: return given.store_in(object.bias);
            case CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE: return given.store_in(object.bias_type);
            case CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER: return given.store_in(object.auxiliary);
            case CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD:
                return given.store_in(object.auxiliary_leading);
        }
        need_choice(call, "attr", attribute, false);
    });
}

cublasStatus_t cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t description) {
    return destroy_object(__func__, description);
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* preference) {
    return create_object(__func__, "cublasLtMatmulPreferenceDestroy", preference, {});
}

cublasStatus_t cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t preference,
                                                    cublasLtMatmulPreferenceAttributes_t attribute,
                                                    const void* value, size_t bytes) {
    return blas_call(__func__, [&](Call& call) {
        auto& object = Handles<cublasLtMatmulPreferenceStruct>::live(call, preference);
        need_choice(call, "attr", attribute, attribute == CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES);
        NewValue{call, value, bytes}.store_in(object.most_workspace);
    });
}

cublasStatus_t cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t preference) {
    return destroy_object(__func__, preference);
}
