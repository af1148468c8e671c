#include "sim/cuda/runtime/api/transfer.hpp"

#include <cstring>

#include "findings/sentences/cuda_rules.hpp"
#include "sim/checks/host_clock.hpp"
#include "sim/checks/origins.hpp"
#include "sim/checks/queued_work.hpp"
#include "sim/checks/statistics.hpp"
#include "sim/checks/unwritten.hpp"
#include "sim/cuda/runtime/api/capture.hpp"
#include "sim/cuda/runtime/api/mix_ups.hpp"
#include "sim/cuda/runtime/heaps.hpp"

namespace cudasim {
namespace {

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

Located locate(const Call& call, Side side, cudaExtent extent, const Message& role,
               cudaError_t if_pitch_is_short) {
    Located located{side, find_region(reinterpret_cast<Address>(side.pointer))};
    if (side.pointer == nullptr) {
        call.fail_on_null(say::kNullSide({{"side", role}}));
    }
    if (!side.by_handle) check_mix_ups(call, side.pointer);
    if (extent.height > 1 || side.pitch != 0) {
        if (side.pitch < extent.width) {
            call.fail(if_pitch_is_short,
                      say::kRowsOverPitch(
                          {{"bytes", extent.width}, {"side", role}, {"pitch", side.pitch}}));
        }
    }
    const std::size_t span =
        (extent.depth - 1) * side.slice_pitch + (extent.height - 1) * side.pitch + extent.width;

    const Region* region = located.region;
    if (region == nullptr) {
        // The frames that a captured copy was checked against are gone.
        if (replayed_place != nullptr) return located;
        if (const auto problem = host_side_problem(side.pointer, span, backtrace_here(),
                                                   copied_variable_size(side.pointer))) {
            call.fail(cudaErrorInvalidValue, *problem, Kind::OutOfBounds);
        }
        return located;
    }
    const Message name = region_name(*region);
    if (region->freed) {
        call.fail(cudaErrorInvalidValue, say::kFreedSide({{"name", name}, {"side", role}}),
                  Kind::UseAfterFree, {{region->freed_at, say::kFreedHere}});
    }
    if (region->is_variable && !region->host_can_touch() && !side.by_handle &&
        !facts_of(*region).address_given) {
        call.fail(cudaErrorInvalidValue,
                  say::kSymbolAsSide({{"name", name}, {"memory", memory_name(*region)}}));
    }
    if (!region->holds(located.address(), span)) {
        const auto offset = static_cast<long>(located.address() - region->base);
        call.fail(
            cudaErrorInvalidValue,
            (offset == 0 ? say::kSideOverrun : say::kSideOverrunFrom)({{"bytes", span},
                                                                       {"offset", offset},
                                                                       {"side", role},
                                                                       {"name", name},
                                                                       {"size", region->size}}),
            Kind::OutOfBounds, {{region->allocated_at, say::kAllocatedHere}});
    }
    return located;
}

void check_direction(const Call& call, const Located& to, const Located& from,
                     cudaMemcpyKind kind) {
    constexpr const char* kNames[] = {"HostToHost", "HostToDevice", "DeviceToHost",
                                      "DeviceToDevice"};
    if (kind < cudaMemcpyHostToHost || kind > cudaMemcpyDefault) {
        call.fail(cudaErrorInvalidMemcpyDirection, say::kUnknownDirection);
    }
    if (kind == cudaMemcpyDefault) return;
    const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    const bool lacks_device =
        (to_device && to.region == nullptr) || (from_device && from.region == nullptr);
    if (!lacks_device && (to_device || !to.is_device()) && (from_device || !from.is_device()))
        return;
    const auto where = [](const Located& side) {
        return side.is_device() ? say::kOnDevice : say::kOnHost;
    };
    const Message problem = say::kWrongDirection(
        {{"direction", kNames[kind]}, {"source", where(from)}, {"destination", where(to)}});
    if ((to.by_handle && !to_device) || (from.by_handle && !from_device)) {
        call.fail(cudaErrorInvalidMemcpyDirection, problem);
    }
    if (lacks_device) call.fail(cudaErrorInvalidValue, problem);
    call.complain(problem);
}

void use(const Call& call, const Located& side, cudaExtent extent, bool writes, Work work,
         bool stays_queued) {
    if (side.region == nullptr) return;
    open_region(*side.region);
    const Backtrace trace = stays_queued || replayed_place != nullptr ? call.place() : Backtrace{};
    for (std::size_t slice = 0; slice < extent.depth; ++slice) {
        const CopyUse copy{work, side.rows(extent, slice), writes, literal(call.name), trace};
        check_against_queued(*side.region, copy);
        if (stays_queued) remember_copy(*side.region, copy);
    }
}

/// A copy from pageable memory returns once the driver has taken the data, which arrives later.
void remember_arrival(const Call& call, const Located& to, cudaExtent extent, Stream& stream) {
    const Work arrival = enqueue(stream, WorkKind::Marker);
    const Backtrace trace = backtrace_here();
    for (std::size_t slice = 0; slice < extent.depth; ++slice) {
        remember_copy(*to.region, {arrival, to.rows(extent, slice), true, literal(call.name), trace,
                                   CopyUse::Role::StagedCopy});
    }
}

}  // namespace

void transfer(const Call& call, Side to_side, Side from_side, cudaExtent extent,
              cudaMemcpyKind kind, When when) {
    Stream& stream = call.stream(when.stream);
    if (is_empty(extent)) return;
    const cudaError_t bad_pitch =
        extent.height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue;
    const Located to = locate(call, to_side, extent, say::kDestination, bad_pitch);
    const Located from = locate(call, from_side, extent, say::kSource, bad_pitch);
    check_direction(call, to, from, kind);
    if (to.region != nullptr && to.region == from.region && to.pointer != from.pointer &&
        to.rows(extent, 0).first_common(from.rows(extent, 0)))
        call.complain(say::kOverlappingCopy);
    const auto again = [=](Call& later, cudaStream_t in) {
        transfer(later, to_side, from_side, extent, kind, {true, in});
    };
    if (capture_call(call, stream, again)) return;
    const bool to_device = to.is_device() || (to.is_managed() && kind != cudaMemcpyDeviceToHost);
    const bool from_device =
        from.is_device() || (from.is_managed() && kind != cudaMemcpyHostToDevice);
    const WorkKind work_kind = to_device == from_device ? WorkKind::OtherMemory
                               : to_device              ? WorkKind::CopyToDevice
                                                        : WorkKind::CopyToHost;
    const bool pageable = to.region == nullptr || from.region == nullptr;
    if (pageable && work_kind != WorkKind::OtherMemory) add_count("pageable_copies");
    const Work work = enqueue(stream, work_kind);
    time_copy(work, work_kind, extent.width * extent.height * extent.depth, pageable);

    // A copy within the device never holds the host, and a copy into pageable memory always does.
    const bool holds_host = when.is_async ? to.region == nullptr || (!to_device && !from_device)
                                          : !(to.is_device() && from.is_device());
    use(call, from, extent, false, work, !holds_host);
    use(call, to, extent, true, work, !holds_host);
    for (std::size_t slice = 0; slice < extent.depth && !has_faulted(); ++slice) {
        if (from.is_device() && !to.is_device())
            check_copied_out(*from.region, from.rows(extent, slice), literal(call.name), {});
        for (std::size_t row = 0; row < extent.height; ++row) {
            const Address into = to.address() + slice * to.slice_pitch + row * to.pitch;
            const Address out_of = from.address() + slice * from.slice_pitch + row * from.pitch;
            std::memmove(reinterpret_cast<void*>(into), reinterpret_cast<void*>(out_of),
                         extent.width);
            follow_copy(into, out_of, extent.width);
            if (to.is_device() && from.is_device()) {
                copy_written(*to.region, into, *from.region, out_of, extent.width);
            } else if (to.region != nullptr) {
                mark_written(*to.region, into, extent.width);
            }
        }
    }
    if (has_read_clock)
        note_timed_work(work, literal(call.name), holds_host ? Backtrace{} : backtrace_here());
    if (holds_host) wait_for(work);
    if (holds_host && to.is_device() && from.region == nullptr)
        remember_arrival(call, to, extent, stream);
    Call::check_fault();
}

void fill(const Call& call, Side side, int value, cudaExtent extent, When when) {
    Stream& stream = call.stream(when.stream);
    if (is_empty(extent)) return;
    if (extent.height == 1 && extent.depth == 1) side.pitch = 0;
    const Located to = locate(call, side, extent, say::kDestination, cudaErrorInvalidValue);
    if (to.region == nullptr) {
        call.fail(cudaErrorInvalidValue, say::kFillsHost, Kind::WrongSpace);
    }
    const auto again = [=](Call& later, cudaStream_t in) {
        fill(later, side, value, extent, {true, in});
    };
    if (capture_call(call, stream, again)) return;
    const Work work = enqueue(stream, WorkKind::OtherMemory);
    time_copy(work, WorkKind::OtherMemory, extent.width * extent.height * extent.depth, false);
    const bool holds_host = !when.is_async && !to.is_device();
    use(call, to, extent, true, work, !holds_host);
    for (std::size_t slice = 0; slice < extent.depth; ++slice) {
        for (std::size_t row = 0; row < extent.height; ++row) {
            const Address into = to.address() + slice * to.slice_pitch + row * to.pitch;
            std::memset(reinterpret_cast<void*>(into), value, extent.width);
            follow_copy(into, 0, extent.width);
            mark_written(*to.region, into, extent.width);
        }
    }
    if (holds_host) wait_for(work);
}

}  // namespace cudasim
