/* NVTX puts marks on a profiler's timeline. There is no profiler here, so the marks do nothing. */
#ifndef CUDASIM_NVTX_H
#define CUDASIM_NVTX_H

#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(modernize-*): C programs include this too. */
typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st* nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st* nvtxStringHandle_t;

enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED
};
enum {
    NVTX_PAYLOAD_UNKNOWN,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    NVTX_PAYLOAD_TYPE_INT64,
    NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    NVTX_PAYLOAD_TYPE_INT32,
    NVTX_PAYLOAD_TYPE_FLOAT
};

typedef struct {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    union {
        const char* ascii;
        const wchar_t* unicode;
        nvtxStringHandle_t registered;
    } message;
} nvtxEventAttributes_t;
/* NOLINTEND(modernize-*) */

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

/* Each takes its first argument and any others, and gives 0. */
#define CUDASIM_MARKER(Result, name, First)       \
    static inline Result name(First first, ...) { \
        (void)first;                              \
        return (Result)0;                         \
    }
CUDASIM_MARKER(void, nvtxMarkA, const char*)
CUDASIM_MARKER(void, nvtxMarkW, const wchar_t*)
CUDASIM_MARKER(void, nvtxMarkEx, const nvtxEventAttributes_t*)
CUDASIM_MARKER(int, nvtxRangePushA, const char*)
CUDASIM_MARKER(int, nvtxRangePushW, const wchar_t*)
CUDASIM_MARKER(int, nvtxRangePushEx, const nvtxEventAttributes_t*)
CUDASIM_MARKER(nvtxRangeId_t, nvtxRangeStartA, const char*)
CUDASIM_MARKER(nvtxRangeId_t, nvtxRangeStartW, const wchar_t*)
CUDASIM_MARKER(nvtxRangeId_t, nvtxRangeStartEx, const nvtxEventAttributes_t*)
CUDASIM_MARKER(void, nvtxRangeEnd, nvtxRangeId_t)
CUDASIM_MARKER(void, nvtxNameCategoryA, uint32_t)
CUDASIM_MARKER(void, nvtxNameOsThreadA, uint32_t)
CUDASIM_MARKER(void, nvtxNameCudaDeviceA, int)
CUDASIM_MARKER(void, nvtxNameCudaStreamA, const void*)
CUDASIM_MARKER(void, nvtxNameCudaEventA, const void*)
CUDASIM_MARKER(nvtxDomainHandle_t, nvtxDomainCreateA, const char*)
CUDASIM_MARKER(void, nvtxDomainDestroy, nvtxDomainHandle_t)
CUDASIM_MARKER(void, nvtxDomainMarkEx, nvtxDomainHandle_t)
CUDASIM_MARKER(int, nvtxDomainRangePushEx, nvtxDomainHandle_t)
CUDASIM_MARKER(int, nvtxDomainRangePop, nvtxDomainHandle_t)
CUDASIM_MARKER(nvtxRangeId_t, nvtxDomainRangeStartEx, nvtxDomainHandle_t)
CUDASIM_MARKER(void, nvtxDomainRangeEnd, nvtxDomainHandle_t)
CUDASIM_MARKER(void, nvtxDomainNameCategoryA, nvtxDomainHandle_t)
CUDASIM_MARKER(nvtxStringHandle_t, nvtxDomainRegisterStringA, nvtxDomainHandle_t)
#undef CUDASIM_MARKER
static inline int nvtxRangePop(void) { return 0; } /* NOLINT(modernize-redundant-void-arg) */

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
#define nvtxDomainCreate nvtxDomainCreateA

#endif
