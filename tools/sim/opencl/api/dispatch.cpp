// How the OpenCL loader finds the platform's functions, and the functions that are not modelled.
#include <tuple>

#include "sim/opencl/api/call.hpp"

namespace clsim {
namespace {

template <auto member, class Function>
struct NotModelled;

template <auto member, class Result, class... Arguments>
struct NotModelled<member, Result (*)(Arguments...)> {
    static inline const char* name = nullptr;

    static Result call([[maybe_unused]] Arguments... arguments) {
        const cl_int status = api_call(name, [](Call& made) {
            made.give_up(CL_INVALID_OPERATION, say::kCallNotModelled({{"call", name}}));
        });
        // A function that returns an object gives its status through its last argument.
        const auto last = std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...));
        if constexpr (std::is_same_v<decltype(last), cl_int* const>) {
            if (last != nullptr) *last = status;
        }
        if constexpr (std::is_same_v<Result, cl_int>) {
            return status;
        } else {
            return Result();
        }
    }
};

template <auto member, class Function>
void refuse_by_name(cl_icd_dispatch& table, const char* name) {
    NotModelled<member, Function>::name = name;
    table.*member = NotModelled<member, Function>::call;
}

struct DispatchTable : cl_icd_dispatch {
    DispatchTable();
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define MODELLED(function) function = ::function
#define NOT_MODELLED(function) \
    refuse_by_name<&cl_icd_dispatch::function, decltype(function)>(*this, #function)
// NOLINTEND(bugprone-macro-parentheses)

DispatchTable::DispatchTable() : cl_icd_dispatch{} {
    // clang-format off
    MODELLED(clGetPlatformIDs); MODELLED(clGetPlatformInfo); MODELLED(clGetDeviceIDs);
    MODELLED(clGetDeviceInfo); MODELLED(clCreateContext); MODELLED(clCreateContextFromType);
    MODELLED(clRetainContext); MODELLED(clReleaseContext); MODELLED(clGetContextInfo);
    MODELLED(clCreateCommandQueue); MODELLED(clRetainCommandQueue); MODELLED(clReleaseCommandQueue);
    MODELLED(clGetCommandQueueInfo); MODELLED(clCreateBuffer); MODELLED(clCreateImage2D);
    MODELLED(clCreateImage3D); MODELLED(clRetainMemObject); MODELLED(clReleaseMemObject);
    MODELLED(clGetSupportedImageFormats); MODELLED(clGetMemObjectInfo); MODELLED(clGetImageInfo);
    MODELLED(clCreateSampler); MODELLED(clRetainSampler); MODELLED(clReleaseSampler);
    MODELLED(clGetSamplerInfo); MODELLED(clCreateProgramWithSource);
    MODELLED(clCreateProgramWithBinary); MODELLED(clRetainProgram); MODELLED(clReleaseProgram);
    MODELLED(clBuildProgram); MODELLED(clUnloadCompiler); MODELLED(clGetProgramInfo);
    MODELLED(clGetProgramBuildInfo); MODELLED(clCreateKernel); MODELLED(clCreateKernelsInProgram);
    MODELLED(clRetainKernel); MODELLED(clReleaseKernel); MODELLED(clSetKernelArg);
    MODELLED(clGetKernelInfo); MODELLED(clGetKernelWorkGroupInfo); MODELLED(clWaitForEvents);
    MODELLED(clGetEventInfo); MODELLED(clRetainEvent); MODELLED(clReleaseEvent);
    MODELLED(clGetEventProfilingInfo); MODELLED(clFlush); MODELLED(clFinish);
    MODELLED(clEnqueueReadBuffer); MODELLED(clEnqueueWriteBuffer); MODELLED(clEnqueueCopyBuffer);
    MODELLED(clEnqueueReadImage); MODELLED(clEnqueueWriteImage); MODELLED(clEnqueueCopyImage);
    MODELLED(clEnqueueCopyImageToBuffer); MODELLED(clEnqueueCopyBufferToImage);
    MODELLED(clEnqueueMapBuffer); MODELLED(clEnqueueMapImage); MODELLED(clEnqueueUnmapMemObject);
    MODELLED(clEnqueueNDRangeKernel); MODELLED(clEnqueueTask); MODELLED(clEnqueueMarker);
    MODELLED(clEnqueueWaitForEvents); MODELLED(clEnqueueBarrier);
    MODELLED(clGetExtensionFunctionAddress); MODELLED(clSetEventCallback);
    MODELLED(clCreateSubBuffer); MODELLED(clSetMemObjectDestructorCallback);
    MODELLED(clCreateUserEvent); MODELLED(clSetUserEventStatus); MODELLED(clEnqueueReadBufferRect);
    MODELLED(clEnqueueWriteBufferRect); MODELLED(clEnqueueCopyBufferRect); MODELLED(clRetainDevice);
    MODELLED(clReleaseDevice); MODELLED(clCreateImage); MODELLED(clCompileProgram);
    MODELLED(clLinkProgram); MODELLED(clUnloadPlatformCompiler); MODELLED(clGetKernelArgInfo);
    MODELLED(clEnqueueFillBuffer); MODELLED(clEnqueueFillImage);
    MODELLED(clEnqueueMigrateMemObjects); MODELLED(clEnqueueMarkerWithWaitList);
    MODELLED(clEnqueueBarrierWithWaitList); MODELLED(clGetExtensionFunctionAddressForPlatform);
    MODELLED(clCreateCommandQueueWithProperties); MODELLED(clCreateSamplerWithProperties);
    MODELLED(clCloneKernel); MODELLED(clCreateBufferWithProperties);
    MODELLED(clCreateImageWithProperties); MODELLED(clSetContextDestructorCallback);

    NOT_MODELLED(clSetCommandQueueProperty); NOT_MODELLED(clEnqueueNativeKernel);
    NOT_MODELLED(clCreateFromGLBuffer); NOT_MODELLED(clCreateFromGLTexture2D);
    NOT_MODELLED(clCreateFromGLTexture3D); NOT_MODELLED(clCreateFromGLRenderbuffer);
    NOT_MODELLED(clGetGLObjectInfo); NOT_MODELLED(clGetGLTextureInfo);
    NOT_MODELLED(clEnqueueAcquireGLObjects); NOT_MODELLED(clEnqueueReleaseGLObjects);
    NOT_MODELLED(clGetGLContextInfoKHR); NOT_MODELLED(clCreateSubDevicesEXT);
    NOT_MODELLED(clRetainDeviceEXT); NOT_MODELLED(clReleaseDeviceEXT);
    NOT_MODELLED(clCreateEventFromGLsyncKHR); NOT_MODELLED(clCreateSubDevices);
    NOT_MODELLED(clCreateProgramWithBuiltInKernels); NOT_MODELLED(clCreateFromGLTexture);
    NOT_MODELLED(clCreateFromEGLImageKHR); NOT_MODELLED(clEnqueueAcquireEGLObjectsKHR);
    NOT_MODELLED(clEnqueueReleaseEGLObjectsKHR); NOT_MODELLED(clCreateEventFromEGLSyncKHR);
    NOT_MODELLED(clCreatePipe); NOT_MODELLED(clGetPipeInfo); NOT_MODELLED(clSVMAlloc);
    NOT_MODELLED(clSVMFree); NOT_MODELLED(clEnqueueSVMFree); NOT_MODELLED(clEnqueueSVMMemcpy);
    NOT_MODELLED(clEnqueueSVMMemFill); NOT_MODELLED(clEnqueueSVMMap);
    NOT_MODELLED(clEnqueueSVMUnmap); NOT_MODELLED(clSetKernelArgSVMPointer);
    NOT_MODELLED(clSetKernelExecInfo); NOT_MODELLED(clGetKernelSubGroupInfoKHR);
    NOT_MODELLED(clCreateProgramWithIL); NOT_MODELLED(clEnqueueSVMMigrateMem);
    NOT_MODELLED(clGetDeviceAndHostTimer); NOT_MODELLED(clGetHostTimer);
    NOT_MODELLED(clGetKernelSubGroupInfo); NOT_MODELLED(clSetDefaultDeviceCommandQueue);
    NOT_MODELLED(clSetProgramReleaseCallback); NOT_MODELLED(clSetProgramSpecializationConstant);
    // clang-format on
}

}  // namespace

const cl_icd_dispatch* dispatch_table() { return &the<DispatchTable>(); }

}  // namespace clsim

cl_int clIcdGetPlatformIDsKHR(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
    return clGetPlatformIDs(room, platforms, count);
}

void* clGetExtensionFunctionAddress(const char* name) {
    const bool is_known = name != nullptr && std::string_view(name) == "clIcdGetPlatformIDsKHR";
    return is_known ? reinterpret_cast<void*>(clIcdGetPlatformIDsKHR) : nullptr;
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
    return platform == clsim::the_platform() ? clGetExtensionFunctionAddress(name) : nullptr;
}
