// Buffers and images, and what commands do to them.
#pragma once

#include <optional>

#include "sim/opencl/api/call.hpp"
#include "sim/opencl/builtins/pixels.hpp"
#include "sim/opencl/host/transfers.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): OpenCL's headers choose these names.
struct _cl_mem : clsim::Object {
    static constexpr auto kType = clsim::ObjectType::Memory;
    cl_mem_flags flags = 0;
    sim::Region* region = nullptr;
    std::size_t offset = 0;  ///< In the region.
    std::size_t size = 0;
    cl_mem parent = nullptr;  ///< The buffer whose region it shares.
    std::optional<clsim::Image> image;
    /// With CL_MEM_USE_HOST_PTR, the host's array for the whole region. The device has a copy,
    /// which is brought up to date around each command.
    clsim::Range lent;
    int holds = 1;  ///< One for all the program's references, and one for each command or child.
    unsigned maps = 0;

    sim::Address start() const { return region->base + offset; }
    bool is_lent() const { return lent.size() > 0; }
};

struct _cl_sampler : clsim::Object {
    static constexpr auto kType = clsim::ObjectType::Sampler;
    cl_bool normalized = CL_TRUE;
    cl_addressing_mode addressing = CL_ADDRESS_CLAMP;
    cl_filter_mode filter = CL_FILTER_NEAREST;

    /// As SamplerBits.
    std::uintptr_t value_in_kernel() const;
};
// NOLINTEND(bugprone-reserved-identifier)

namespace clsim {

using Triple = std::array<std::size_t, 3>;

/// Slices of rows of bytes, in a region or in the host's memory.
struct Box {
    Address start;
    Triple extent;  ///< The first is in bytes.
    std::size_t row_pitch, slice_pitch;

    std::size_t bytes() const { return extent[0] * extent[1] * extent[2]; }
    std::size_t span() const {
        return (extent[2] - 1) * slice_pitch + (extent[1] - 1) * row_pitch + extent[0];
    }
    Address row(std::size_t index) const {
        return start + index / extent[1] * slice_pitch + index % extent[1] * row_pitch;
    }
    std::size_t rows() const { return extent[1] * extent[2]; }
    Rows slice(std::size_t index, const Region& region) const {
        return {start + index * slice_pitch - region.base, extent[0], row_pitch, extent[1]};
    }
    Box moved_to(Address other_start) const {
        return {other_start, extent, row_pitch, slice_pitch};
    }
};

/// They must have the same extent.
void copy_box(const Box& to, const Box& from);

/// A part of a buffer or an image that a command uses.
struct Part {
    cl_mem memory;
    Box box;
};

// These fail the call unless all of the part is there.
Part buffer_part(Call& call, cl_mem buffer, std::size_t offset, std::size_t size);
Part buffer_part(Call& call, cl_mem buffer, const std::size_t* origin, const std::size_t* region,
                 std::size_t row_pitch, std::size_t slice_pitch);
Part image_part(Call& call, cl_mem image, const std::size_t* origin, const std::size_t* region);

/// A box from `base` on. A pitch of 0 means that nothing lies between the rows, or the slices.
Box pitched_box(const Call& call, Address base, const std::size_t* origin,
                const std::size_t* extent, std::size_t row_pitch, std::size_t slice_pitch);

/// Where the host has the pixels of a part of an image, which has that `extent`.
Box host_box(const Call& call, const Image& image, const void* host, const Triple& extent,
             std::size_t row_pitch, std::size_t slice_pitch);
/// As the program is told it: 0 for an image that has no slices.
std::size_t slice_pitch_of(const Image& image);
/// Its rows, joined where they touch.
std::vector<Range> host_ranges(const Box& box);

/// Where the part is in the host's array, if its memory is lent.
Box in_lent_array(const Part& part);

/// A running command is about to use the part. Checks that against all other work.
void begin_use(const Part& part, bool writes, const Transfer& command);
/// It has written the part, which the host's array must now show too, if that is lent.
void end_write(const Part& part);
void mark_filled(const Part& part);
/// Also warns of bytes that nothing wrote.
void copy_to_host(const Box& host, const Part& part, const Transfer& command);

/// Fails the call if the flags forbid the host this.
void check_host_may(const Call& call, const _cl_mem& memory, bool reads, bool writes);
/// Fails the call if the memory is lent from an array that was freed.
void check_still_lent(const Call& call, const _cl_mem& memory);

void check_memory_flags(const Call& call, cl_mem_flags flags, const void* host);
/// `host` is for the flags that take a host pointer, and has `size` bytes if it is lent.
_cl_mem& new_memory(Call& call, cl_context context, cl_mem_flags flags, std::size_t size,
                    void* host);
_cl_mem& new_view(Call& call, _cl_mem& parent, cl_mem_flags flags, std::size_t offset,
                  std::size_t size);
void fill_from_host(const Call& call, const Part& part, const Box& host);
void drop_hold(_cl_mem& memory);

}  // namespace clsim
