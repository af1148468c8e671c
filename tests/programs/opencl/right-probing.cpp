// Failures that the program expects and handles; and rand() goes on as if no kernel were built.
// prints: 1024 GPU Workbook simulator 1
#include "device.hpp"

int main() {
    srand(7);
    const int first = rand();
    srand(7);
    Device device(NUMBER_KERNEL);
    cl_platform_id platform;
    clGetDeviceInfo(device.id, CL_DEVICE_PLATFORM, sizeof platform, &platform, nullptr);
    cl_uint number = 0;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CUSTOM, 0, nullptr, &number);
    const cl_device_info nvidia_warp_size = 0x4003;
    clGetDeviceInfo(device.id, nvidia_warp_size, sizeof number, &number, nullptr);
    char name[64];
    for (size_t room = 4; clGetDeviceInfo(device.id, CL_DEVICE_NAME, room, name, nullptr) != CL_SUCCESS;) room *= 2;

    const size_t global = 4096;
    size_t local = global;
    device.arguments(device.buffer(global * sizeof(int)));
    while (clEnqueueNDRangeKernel(device.queue, device.kernel, 1, nullptr, &global, &local, 0, nullptr, nullptr) != CL_SUCCESS) local /= 2;
    clFinish(device.queue);
    printf("%zu %s %d\n", local, name, rand() == first);
}
