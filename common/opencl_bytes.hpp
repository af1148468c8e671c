/// @file
/// Grading: the device memory behind a DeviceArray, in OpenCL.
#pragma once

#include <vector>

#include "common/opencl.hpp"

namespace workbook {

class GuardedBytes;

/// A copy of some GuardedBytes in device memory.
class DeviceBytes {
public:
    /// Allocates, and copies `bytes` in.
    DeviceBytes(const Gpu& gpu, const GuardedBytes& bytes);

    /// The array between the guard zones.
    template <typename T>
    cl::Buffer argument() const {
        return array_;
    }

    /// Copies everything back, guard zones too.
    void read(std::vector<unsigned char>& all) const;

private:
    cl::CommandQueue queue_;
    cl::Buffer all_;
    cl::Buffer array_;
};

}  // namespace workbook
