// What the benchmark needs of a device. cuda.cu and opencl.cpp each implement it.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "common/gpu.hpp"

namespace bench {

using workbook::Gpu;

#ifdef WORKBOOK_OPENCL
using Memory = cl::Buffer;
#else
using Memory = std::shared_ptr<void>;
#endif

/// Throws NotRun if there is no room.
Memory allocate(const Gpu& gpu, std::size_t bytes);
void upload(const Gpu& gpu, const Memory& to, const void* from, std::size_t bytes);
void download(const Gpu& gpu, void* to, const Memory& from, std::size_t bytes);
void enqueue_copy(const Gpu& gpu, const Memory& to, const Memory& from, std::size_t bytes);
/// Fills every word with workbook::kPoison.
void enqueue_poison(const Gpu& gpu, const Memory& memory, std::size_t words);

#ifdef WORKBOOK_OPENCL
/// The same device and queue, with the kernels of another lesson's solution.
Gpu with_kernels(Gpu gpu, const std::string& file);
#endif

/// How many bytes the arrays of one ladder may take together.
double room_on(const Gpu& gpu);
/// The size of the last cache before the device's memory, in bytes.
double cache_of(const Gpu& gpu);

/// Two kernels that do only one thing, as fast as the device can.
class Probes {
public:
    explicit Probes(const Gpu& gpu);

    /// Enqueues a read of up to `bytes` of `memory`, and returns how many it reads.
    double read(const Memory& memory, std::size_t bytes) const;
    /// Enqueues multiply-adds on registers, and returns the number of operations.
    double multiply_add() const;

private:
    const Gpu& gpu_;
    Memory sink_;
#ifdef WORKBOOK_OPENCL
    cl::Program program_;
#endif
};

}  // namespace bench
