#include "task.hpp"

// attention.cl has these numbers too.
constexpr size_t kWarp = 32;
constexpr size_t kFusedGroup = 64;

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

void launch_unfused(const Gpu& gpu, const cl::Buffer& q, const cl::Buffer& k, const cl::Buffer& v,
                    const cl::Buffer& out, const cl::Buffer& scores, int heads, int length,
                    int causal) {
    for (int head = 0; head < heads; ++head) {
        const cl_ulong at = cl_ulong{kWidth} * length * head;
        enqueue(gpu, "find_scores", length, 64, q, k, scores, length, causal, at);
        enqueue(gpu, "softmax_rows", length, kWarp, scores, length, causal);
        enqueue(gpu, "mix_values", length, kWidth, scores, v, out, length, causal, at);
    }
}

void launch_fused(const Gpu& gpu, const cl::Buffer& q, const cl::Buffer& k, const cl::Buffer& v,
                  const cl::Buffer& out, int heads, int length, int causal) {
    const size_t groups = heads * ((length + kFusedGroup - 1) / kFusedGroup);
    enqueue(gpu, "attend_fused", groups, kFusedGroup, q, k, v, out, length, causal);
}
