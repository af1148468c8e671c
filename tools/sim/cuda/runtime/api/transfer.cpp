#include "sim/cuda/runtime/api/transfer.hpp"

#include <cstring>

#include "sim/cuda/runtime/checks/queued_work.hpp"
#include "sim/cuda/runtime/checks/unwritten.hpp"
#include "sim/cuda/runtime/core/heaps.hpp"
#include "sim/cuda/runtime/report/statistics.hpp"

namespace cudasim {
namespace {

// Bytes in a microsecond, and what any copy costs.
constexpr double pinned_rate = 12'000;
constexpr double pageable_rate = 6'000;
constexpr double device_rate = 128'000;
constexpr double latency = 2;

/// One side of a copy, with the region that it is in; none for pageable host memory.
struct Located : Side {
    Region* region = nullptr;

    Address address() const { return reinterpret_cast<Address>(pointer); }
    bool is_device() const { return region != nullptr && !region->host_can_touch(); }
    bool is_managed() const { return region != nullptr && region->home == Home::Managed; }
    Rows rows(cudaExtent extent, std::size_t slice) const {
        return {address() - region->base + slice * slice_pitch, extent.width, pitch, extent.height};
    }
};

bool is_empty(cudaExtent extent) {
    return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

Located locate(const Call& call, Side side, cudaExtent extent, const char* role) {
    Located located{side, find_region(reinterpret_cast<Address>(side.pointer))};
    if (side.pointer == nullptr) {
        call.fail(cudaErrorInvalidValue, text("is given a null pointer as its %s", role),
                  "Allocate the memory first, and check that the allocation succeeded.");
    }
    if (extent.height > 1 || side.pitch != 0) {
        if (side.pitch < extent.width) {
            call.fail(cudaErrorInvalidPitchValue,
                      text("is given rows of %zu bytes, but the %s's pitch is %zu", extent.width,
                           role, side.pitch),
                      "The pitch is the number of bytes from the start of one row to the next.");
        }
    }
    const std::size_t span =
        (extent.depth - 1) * side.slice_pitch + (extent.height - 1) * side.pitch + extent.width;
    const char* size_advice =
        "The size is in bytes, and must fit both the source and the destination.";
    const Region* region = located.region;
    if (region == nullptr) {
        if (const std::size_t size = host_block_size(side.pointer); span > size) {
            call.fail(
                cudaErrorInvalidValue,
                text("covers %zu bytes, but its %s on the host has only %zu", span, role, size),
                size_advice, Kind::OutOfBounds);
        }
        return located;
    }
    const std::string name = region_name(*region);
    if (region->freed) {
        call.fail(cudaErrorInvalidValue,
                  text("uses %s, which is freed, as its %s", name.c_str(), role),
                  "Free the memory only after its last use.", Kind::UseAfterFree,
                  {{region->freed_at, "freed here"}});
    }
    if (region->is_variable && !region->host_can_touch() && !side.by_handle &&
        !region->address_given) {
        call.fail(cudaErrorInvalidValue,
                  text("is given %s, which is %s", name.c_str(), memory_name(*region)),
                  "On the host that name is not the variable's address. Use cudaMemcpyToSymbol, "
                  "cudaMemcpyFromSymbol or cudaGetSymbolAddress.");
    }
    if (!region->holds(located.address(), span)) {
        const auto offset = static_cast<long>(located.address() - region->base);
        call.fail(cudaErrorInvalidValue,
                  text("covers %zu bytes%s, but its %s, %s, has only %zu", span,
                       offset == 0 ? "" : text(" from byte %ld", offset).c_str(), role,
                       name.c_str(), region->size),
                  size_advice, Kind::OutOfBounds, {{region->allocated_at, "allocated here"}});
    }
    return located;
}

void check_direction(const Call& call, const Located& to, const Located& from,
                     cudaMemcpyKind kind) {
    constexpr const char* names[] = {"HostToHost", "HostToDevice", "DeviceToHost",
                                     "DeviceToDevice"};
    if (kind < cudaMemcpyHostToHost || kind > cudaMemcpyDefault) {
        call.fail(cudaErrorInvalidMemcpyDirection, "is given an unknown direction",
                  "Use cudaMemcpyHostToDevice or one of its kin.");
    }
    if (kind == cudaMemcpyDefault) return;
    const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    const bool lacks_device =
        (to_device && to.region == nullptr) || (from_device && from.region == nullptr);
    if (!lacks_device && (to_device || !to.is_device()) && (from_device || !from.is_device()))
        return;
    const auto where = [](const Located& side) { return side.is_device() ? "device" : "host"; };
    const std::string problem =
        text("is told cudaMemcpy%s, but its source is on the %s and its destination on the %s",
             names[kind], where(from), where(to));
    const char* advice =
        "The destination comes first, then the source. Make the direction match them. A device "
        "pointer is passed as it is, with no &.";
    if ((to.by_handle && !to_device) || (from.by_handle && !from_device)) {
        call.fail(cudaErrorInvalidMemcpyDirection, problem, advice);
    }
    if (lacks_device) call.fail(cudaErrorInvalidValue, problem, advice);
    call.complain(problem, advice);
}

void use(const Call& call, const Located& side, cudaExtent extent, bool writes, Work work,
         bool stays_queued) {
    if (side.region == nullptr) return;
    open_region(*side.region);
    const Trace trace = stays_queued ? trace_here() : Trace{};
    for (std::size_t slice = 0; slice < extent.depth; ++slice) {
        const Rows rows = side.rows(extent, slice);
        check_against_queued(*side.region, rows, writes, work, call.name);
        if (stays_queued) remember_copy(*side.region, {work, rows, writes, call.name, trace});
    }
}

/// Bytes that were never written stay so when they are copied within the device.
void copy_written(const Located& to, Address into, const Located& from, Address out_of,
                  std::size_t bytes) {
    if (to.region == nullptr) return;
    const std::size_t offset = into - to.region->base;
    if (!from.is_device() || !to.is_device())
        return set_written(to.region->shadow, offset, bytes, true);
    const std::size_t start = out_of - from.region->base;
    bool written = true;
    for (std::size_t done = 0; done < bytes; written = !written) {
        const std::size_t run =
            end_of_run(from.region->shadow, start + done, start + bytes, written) - start - done;
        set_written(to.region->shadow, offset + done, run, written);
        done += run;
    }
    to.region->kernel_wrote |= from.region->kernel_wrote;
    if (!to.region->is_variable && to.region->variable.element == 0)
        to.region->variable = from.region->variable;
}

}  // namespace

void transfer(const Call& call, Side to_side, Side from_side, cudaExtent extent,
              cudaMemcpyKind kind, When when) {
    Stream& stream = call.stream(when.stream);
    if (is_empty(extent)) return;
    const Located to = locate(call, to_side, extent, "destination");
    const Located from = locate(call, from_side, extent, "source");
    check_direction(call, to, from, kind);
    const bool to_device = to.is_device() || (to.is_managed() && kind != cudaMemcpyDeviceToHost);
    const bool from_device =
        from.is_device() || (from.is_managed() && kind != cudaMemcpyHostToDevice);
    const WorkKind work_kind = to_device == from_device ? WorkKind::OtherMemory
                               : to_device              ? WorkKind::CopyToDevice
                                                        : WorkKind::CopyToHost;
    const bool pageable = to.region == nullptr || from.region == nullptr;
    launch_totals.pageable_copies += pageable && work_kind != WorkKind::OtherMemory;
    const Work work = enqueue(stream, work_kind);
    const double rate = work_kind == WorkKind::OtherMemory ? device_rate
                        : pageable                         ? pageable_rate
                                                           : pinned_rate;
    set_duration(work, work_kind,
                 latency + static_cast<double>(extent.width * extent.height * extent.depth) / rate);

    // A copy within the device never holds the host, and a copy into pageable memory always does.
    const bool holds_host = when.is_async ? to.region == nullptr || (!to_device && !from_device)
                                          : !(to.is_device() && from.is_device());
    use(call, from, extent, false, work, !holds_host);
    use(call, to, extent, true, work, !holds_host);
    for (std::size_t slice = 0; slice < extent.depth && !has_faulted(); ++slice) {
        if (from.is_device() && !to.is_device())
            check_copied_out(*from.region, from.rows(extent, slice), call.name);
        for (std::size_t row = 0; row < extent.height; ++row) {
            const Address into = to.address() + slice * to.slice_pitch + row * to.pitch;
            const Address out_of = from.address() + slice * from.slice_pitch + row * from.pitch;
            std::memmove(reinterpret_cast<void*>(into), reinterpret_cast<void*>(out_of),
                         extent.width);
            copy_written(to, into, from, out_of, extent.width);
        }
    }
    if (holds_host) wait_for(work);
    Call::check_fault();
}

void fill(const Call& call, Side side, int value, cudaExtent extent, When when) {
    Stream& stream = call.stream(when.stream);
    if (is_empty(extent)) return;
    const Located to = locate(call, side, extent, "destination");
    if (to.region == nullptr) {
        call.fail(cudaErrorInvalidValue, "is given a host pointer",
                  "It fills device memory. For host memory, use memset.", Kind::WrongSpace);
    }
    const Work work = enqueue(stream, WorkKind::OtherMemory);
    set_duration(
        work, WorkKind::OtherMemory,
        latency + static_cast<double>(extent.width * extent.height * extent.depth) / device_rate);
    const bool holds_host = !when.is_async && !to.is_device();
    use(call, to, extent, true, work, !holds_host);
    for (std::size_t slice = 0; slice < extent.depth; ++slice) {
        for (std::size_t row = 0; row < extent.height; ++row) {
            const Address into = to.address() + slice * to.slice_pitch + row * to.pitch;
            std::memset(reinterpret_cast<void*>(into), value, extent.width);
            set_written(to.region->shadow, into - to.region->base, extent.width, true);
        }
    }
    if (holds_host) wait_for(work);
}

}  // namespace cudasim
