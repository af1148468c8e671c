// Calls from OpenCL 2.0 that ordinary programs make.
// prints: 1 1 1
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <stdio.h>

int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    const cl_queue_properties timed[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, timed, NULL);
    cl_command_queue plain = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_sampler sampler = clCreateSamplerWithProperties(context, NULL, NULL);
    cl_command_queue_properties got = 0;
    clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof got, &got, NULL);
    printf("%d %d %d\n", got == CL_QUEUE_PROFILING_ENABLE, plain != NULL, sampler != NULL);
    clReleaseSampler(sampler);
    clReleaseCommandQueue(plain);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return 0;
}
