#include "task.hpp"

constexpr int kGroup = 256;  // GROUP in radix_sort.cl
constexpr int kRun = 23;     // RUN in radix_sort.cl
constexpr int kTile = kGroup * kRun;

// The last tile is never full, and may be empty. So even an empty array has one tile.
int tiles_for(int n) { return n / kTile + 1; }
int tile_size() { return kTile; }

// Given: sets the kernel's arguments in order, and starts that many groups.
template <typename... Arguments>
void enqueue(const Gpu& gpu, const char* name, size_t groups, const Arguments&... arguments) {
    cl::Kernel kernel(gpu.program, name);
    cl_uint index = 0;
    (kernel.setArg(index++, arguments), ...);
    gpu.queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(groups * kGroup),
                                   cl::NDRange(kGroup));
}

// Given. It takes two passes, because in OpenCL a group must not wait for another group.
void launch_compact(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& kept,
                    const cl::Buffer& count, const cl::Buffer& work, int n) {
    enqueue(gpu, "count_positives", tiles_for(n), in, work, n);
    enqueue(gpu, "scan_rows", 1, work, tiles_for(n));
    enqueue(gpu, "compact", tiles_for(n), in, kept, count, work, n);
}

// Given. One more group than tiles adds a column of zeros, so a row's scan ends with its total.
void launch_count(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& table, int n, int shift,
                  int bits) {
    enqueue(gpu, "count_digits", tiles_for(n) + 1, in, table, n, shift, bits);
}

// Given.
void launch_split(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out,
                  const cl::Buffer& work, int n, int bit) {
    launch_count(gpu, in, work, n, bit, 1);
    enqueue(gpu, "scan_rows", 2, work, tiles_for(n) + 1);
    enqueue(gpu, "split", tiles_for(n), in, out, work, n, bit);
}

// Given.
void launch_digit(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out,
                  const cl::Buffer& work, int n, int shift) {
    launch_count(gpu, in, work, n, shift, 8);
    if (tiles_for(n) < 8) {
        enqueue(gpu, "scan_short_rows", 1, work, tiles_for(n) + 1);
    } else {
        enqueue(gpu, "scan_rows", 256, work, tiles_for(n) + 1);
    }
    enqueue(gpu, "scatter", tiles_for(n), in, out, work, n, shift);
}

// ---- Step 5: the whole sort ----

void launch(const Gpu& gpu, const cl::Buffer& in, const cl::Buffer& out, const cl::Buffer& spare,
            const cl::Buffer& work, int n) {
    // TODO: Sort by each of the four digits. in must not change, and the result must end in out.
    // (4 lines)
    launch_digit(gpu, in, spare, work, n, 0);
    launch_digit(gpu, spare, out, work, n, 8);
    launch_digit(gpu, out, spare, work, n, 16);
    launch_digit(gpu, spare, out, work, n, 24);
    // END
}
