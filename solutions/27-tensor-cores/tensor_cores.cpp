#include "task.hpp"

constexpr size_t kSide = 16;  // SIDE in tensor_cores.cl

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

void launch_convert(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out, int rows, int k) {
    enqueue(gpu, "convert", rows, 128, in, out, k, pitch_of(k));
}

void launch_half(const Gpu& gpu, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                 int m, int n, int k) {
    const size_t groups = (m + kSide - 1) / kSide * ((n + kSide - 1) / kSide);
    enqueue(gpu, "multiply_half", groups, kSide * kSide, a, b, c, m, n, pitch_of(k));
}
