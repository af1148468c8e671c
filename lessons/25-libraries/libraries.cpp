#include "task.hpp"

// These come after task.hpp, which chooses the version of OpenCL.
#include <algorithm>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/algorithm/transform_reduce.hpp>
#include <boost/compute/algorithm/unique.hpp>
#include <boost/compute/function.hpp>
#include <stdexcept>
#include <string>

namespace compute = boost::compute;

// ---- Step 1: a mapped buffer ----

void run_squares(const Gpu& gpu, const float* in, float* out, int n) {
    if (n == 0) return;  // a buffer cannot be empty
    const size_t bytes = n * sizeof(float);
    const cl::Buffer values(gpu.context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes);
    cl::Kernel square(gpu.program, "square");
    square.setArg(0, values);
    // TODO: Map values, fill it from in with std::copy_n, and unmap it. Run square on n work-items.
    // Then map it again, and copy the result to out. (7 lines)

    // END
}

// ---- Step 2: Boost.Compute ----

// Given: a buffer of ints, as Boost.Compute sees it.
struct Ints {
    compute::buffer buffer;

    explicit Ints(const cl::Buffer& ours) : buffer(ours()) {}
    compute::buffer_iterator<int> at(int i) const {
        return compute::make_buffer_iterator<int>(buffer, i);
    }
};

int count_distinct(const Gpu& gpu, const cl::Buffer& keys, int n) {
    compute::command_queue queue(gpu.queue());
    const Ints ints(keys);
    // TODO: Sort the keys on the device, remove the repeats, and return how many are left. (3 lines)
    return 0;
    // END
}

// ---- Step 3: your function inside the library's kernel ----

void launch_distance(const Gpu& gpu, const cl::Buffer& a, const cl::Buffer& b,
                     const cl::Buffer& distance, int n) {
    gpu.queue.enqueueFillBuffer(distance, 0, 0, sizeof(int));  // for an empty array
    compute::command_queue queue(gpu.queue());
    const Ints first(a), second(b), result(distance);
    // TODO: Define a function for the absolute difference of two ints, and pass it to
    // compute::transform_reduce. (3 lines)

    // END
}

// ---- Step 4: CLBlast ----

// Given.
void check(clblast::StatusCode status) {
    if (status == clblast::StatusCode::kSuccess) return;
    throw std::runtime_error(
        "clblast::Gemm failed. Check its sizes and leading dimensions. clblast.h explains its "
        "status: " +
        std::to_string(static_cast<int>(status)));
}

void launch_product(const Gpu& gpu, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                    int m, int n, int k) {
    cl_command_queue queue = gpu.queue();
    // TODO: Call clblast::Gemm. Give it each buffer as a(), b() or c(). (3 lines)

    // END
}
