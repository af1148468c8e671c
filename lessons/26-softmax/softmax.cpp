#include <algorithm>

#include "task.hpp"

// softmax.cl has these numbers too.
constexpr size_t kWarp = 32;
constexpr size_t kGroup = 256;
constexpr size_t kLargestGroup = 1024;
constexpr size_t kKept = 32;

// Given: sets the kernel's arguments in order, and starts that many groups of `items` work-items.
template <typename... Arguments>
void enqueue(const Gpu& gpu, const char* name, size_t groups, size_t items,
             const Arguments&... arguments) {
    if (groups == 0) return;
    cl::Kernel kernel(gpu.program, name);
    cl_uint index = 0;
    (kernel.setArg(index++, arguments), ...);
    gpu.queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(groups * items),
                                   cl::NDRange(items));
}

// The smallest power of two, from one warp upwards, that can keep a row.
size_t items_for(size_t columns) {
    size_t items = kWarp;
    while (items * kKept < columns) items *= 2;
    return items;
}

// Many devices allow only 256 work-items in a group.
bool fits_in_registers(const Gpu& gpu, int columns) {
    return items_for(columns) <=
           std::min(kLargestGroup, gpu.device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>());
}

void launch_naive(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out, int rows,
                  int columns) {
    enqueue(gpu, "softmax_naive", rows, kGroup, in, out, columns);
}

void launch_stable(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out, int rows,
                   int columns) {
    enqueue(gpu, "softmax_stable", rows, kGroup, in, out, columns);
}

void launch_online(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out, int rows,
                   int columns) {
    enqueue(gpu, "softmax_online", rows, kGroup, in, out, columns);
}

void launch(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out, int rows, int columns) {
    if (!fits_in_registers(gpu, columns)) return launch_online(gpu, in, out, rows, columns);
    enqueue(gpu, "softmax_in_registers", rows, items_for(columns), in, out, columns);
}

void launch_layer_norm(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& gain,
                       const cl::Buffer& bias, const cl::Buffer& out, int rows, int columns) {
    if (columns % 4 != 0 || !fits_in_registers(gpu, columns)) {
        return enqueue(gpu, "layer_norm_any", rows, kGroup, in, gain, bias, out, columns);
    }
    enqueue(gpu, "layer_norm", rows, items_for(columns), in, gain, bias, out, columns / 4);
}
