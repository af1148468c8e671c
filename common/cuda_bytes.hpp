/// @file
/// Grading: the device memory behind a DeviceArray, in CUDA.
#pragma once

#include <cstddef>
#include <vector>

#include "common/cuda.hpp"

namespace workbook {

class GuardedBytes;

/// A copy of some GuardedBytes in device memory.
class DeviceBytes {
public:
    /// Allocates, and copies `bytes` in.
    DeviceBytes(const Gpu& gpu, const GuardedBytes& bytes);
    ~DeviceBytes() { cudaFree(all_); }
    DeviceBytes(const DeviceBytes&) = delete;
    DeviceBytes& operator=(const DeviceBytes&) = delete;

    /// The array between the guard zones.
    template <typename T>
    T* argument() const {
        return reinterpret_cast<T*>(all_ + offset_);
    }

    /// Copies everything back, guard zones too.
    void read(std::vector<unsigned char>& all) const;

private:
    unsigned char* all_ = nullptr;
    std::size_t offset_;
};

}  // namespace workbook
