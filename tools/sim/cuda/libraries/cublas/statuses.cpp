#include "cudasim/cublas_types.h"

const char* cublasGetStatusName(cublasStatus_t status) {
#define CUDASIM_STATUS(name, code, text) \
    if (status == (code)) return #name;
    CUDASIM_CUBLAS_STATUSES(CUDASIM_STATUS)
#undef CUDASIM_STATUS
    return "<unknown>";
}

const char* cublasGetStatusString(cublasStatus_t status) {
#define CUDASIM_STATUS(name, code, text) \
    if (status == (code)) return text;
    CUDASIM_CUBLAS_STATUSES(CUDASIM_STATUS)
#undef CUDASIM_STATUS
    return "<unknown>";
}
