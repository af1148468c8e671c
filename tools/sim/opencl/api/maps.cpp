#include "sim/opencl/api/maps.hpp"

#include <sys/mman.h>

#include <memory>

#include "sim/checks/statistics.hpp"
#include "sim/engine/queues.hpp"
#include "sim/opencl/api/commands.hpp"
#include "sim/opencl/api/memory.hpp"

namespace clsim {
namespace {

struct Mapping {
    Part part;
    Box host;
    bool writes;
    Backtrace mapped_at;
    bool has_run = false;
    bool unmap_is_queued = false;

    bool is_pinned() const { return (part.memory->flags & CL_MEM_ALLOC_HOST_PTR) != 0; }
    /// Pinned memory is often mapped for reading, and then filled by reads of other buffers.
    bool may_change() const { return writes || is_pinned(); }
    Range pages() const { return {host.start, host.start + host.span()}; }
};
using Mappings = std::vector<std::shared_ptr<Mapping>>;

void* map_part(Call& call, cl_command_type type, const Queueing& queueing, cl_bool blocking,
               cl_map_flags flags, const Part& part) {
    call.check(flags <= CL_MAP_WRITE_INVALIDATE_REGION, "map_flags");
    const bool reads = (flags & CL_MAP_READ) != 0;
    const auto mapping =
        std::make_shared<Mapping>(Mapping{part, part.box, flags != CL_MAP_READ, call.backtrace});
    check_host_may(call, *part.memory, reads, mapping->writes);
    mapping->host.start = part.memory->is_lent()
                              ? in_lent_array(part).start
                              : reinterpret_cast<Address>(reserve_pages(part.box.span()));
    const WorkKind kind =
        reads && !mapping->is_pinned() ? WorkKind::CopyToHost : WorkKind::OtherMemory;
    const auto run = [=](const Transfer& command) {
        if (kind == WorkKind::CopyToHost) add_count("pageable_copies");
        time_copy(command.work, kind, part.box.bytes(), true);
        begin_use(part, mapping->writes, command);
        if (mapping->may_change()) {
            copy_box(mapping->host, part.box);
            mark_filled(part);
        } else {
            copy_to_host(mapping->host, part, command);
        }
        mapping->has_run = true;
    };
    const Transfer described{.what = say::kMap,
                             .ranges = host_ranges(mapping->host),
                             .fills_host = true,
                             .blocking = blocking != CL_FALSE,
                             .is_mapping = true};
    submit(call, queueing, {type, kind, described, {part.memory}, run});
    ++part.memory->maps;
    return reinterpret_cast<void*>(the<Mappings>().emplace_back(mapping)->host.start);
}

bool was_changed(const Mapping& mapping) {
    for (std::size_t row = 0; row < mapping.host.rows(); ++row) {
        if (std::memcmp(reinterpret_cast<void*>(mapping.host.row(row)),
                        reinterpret_cast<void*>(mapping.part.box.row(row)),
                        mapping.host.extent[0]) != 0)
            return true;
    }
    return false;
}

void end_mapping(const std::shared_ptr<Mapping>& mapping, const Transfer& unmap) {
    std::erase(the<Mappings>(), mapping);
    // Other commands must be done with the pointer by now.
    before_transfer({unmap.work, unmap.what, unmap.queued_at, {mapping->pages()}, true, true});
    begin_use(mapping->part, mapping->writes, unmap);
    if (!mapping->may_change() && was_changed(*mapping) && !writer().has_errors()) {
        publish({Kind::Api, mapping->mapped_at, say::kWritesReadOnlyMap});
    }
    copy_box(mapping->part.box, mapping->host);
    if (!mapping->part.memory->is_lent()) watch_unmapped(mapping->pages(), unmap.queued_at);
}

}  // namespace

void check_not_mapped(const Region& region, const Transfer& command,
                      const std::function<bool(const Rows&, bool)>& touches) {
    for (const auto& mapping : the<Mappings>()) {
        if (mapping->part.memory->region != &region || !mapping->has_run) continue;
        bool meets = false;
        for (std::size_t slice = 0; slice < mapping->host.extent[2]; ++slice)
            meets |= touches(mapping->part.box.slice(slice, region), mapping->writes);
        const findings::MistakeKey key{Kind::Unsynchronized, fingerprint(mapping->mapped_at)};
        if (!meets || is_repeat(key)) continue;
        publish(key,
                {Kind::Unsynchronized,
                 command.queued_at,
                 say::kUsedWhileMapped({{"work", command.what}, {"memory", region_name(region)}}),
                 {},
                 {{mapping->mapped_at, say::kMappedHere}}});
    }
}

bool is_pinned(const Range& host) {
    return std::any_of(the<Mappings>().begin(), the<Mappings>().end(), [&](const auto& mapping) {
        return mapping->is_pinned() && mapping->pages().holds(host);
    });
}

void report_live_mappings() {
    for (const auto& mapping : the<Mappings>()) {
        if (mapping->unmap_is_queued) continue;
        publish({.kind = Kind::Leak,
                 .backtrace = mapping->mapped_at,
                 .message = say::kNeverUnmapped,
                 .severity = Severity::Warning});
    }
}

}  // namespace clsim

using namespace clsim;

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                         cl_map_flags flags, size_t offset, size_t size, cl_uint count,
                         const cl_event* list, cl_event* event, cl_int* status) {
    return creating_call(__func__, status, [&](Call& call) {
        return map_part(call, CL_COMMAND_MAP_BUFFER, {queue, count, list, event}, blocking, flags,
                        buffer_part(call, buffer, offset, size));
    });
}

void* clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                        const size_t* origin, const size_t* region, size_t* row_pitch,
                        size_t* slice_pitch, cl_uint count, const cl_event* list, cl_event* event,
                        cl_int* status) {
    return creating_call(__func__, status, [&](Call& call) {
        const Part part = image_part(call, image, origin, region);
        call.check(row_pitch != nullptr, "image_row_pitch");
        call.check(slice_pitch != nullptr || slice_pitch_of(*image->image) == 0,
                   "image_slice_pitch");
        *row_pitch = part.box.row_pitch;
        if (slice_pitch != nullptr) *slice_pitch = slice_pitch_of(*image->image);
        return map_part(call, CL_COMMAND_MAP_IMAGE, {queue, count, list, event}, blocking, flags,
                        part);
    });
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memory, void* pointer, cl_uint count,
                               const cl_event* list, cl_event* event) {
    return api_call(__func__, [&](Call& call) {
        call.use(memory);
        std::shared_ptr<Mapping> mapping;
        for (const auto& live : the<Mappings>()) {
            if (live->part.memory == memory &&
                live->host.start == reinterpret_cast<Address>(pointer) && !live->unmap_is_queued)
                mapping = live;
        }
        if (!mapping) call.fail(CL_INVALID_VALUE, say::kNotAMap);
        const WorkKind kind = mapping->writes && !mapping->is_pinned() ? WorkKind::CopyToDevice
                                                                       : WorkKind::OtherMemory;
        const auto run = [=](const Transfer& command) {
            if (kind == WorkKind::CopyToDevice) add_count("pageable_copies");
            time_copy(command.work, kind, mapping->host.bytes(), true);
            end_mapping(mapping, command);
        };
        submit(call, {queue, count, list, event},
               {CL_COMMAND_UNMAP_MEM_OBJECT,
                kind,
                {.what = say::kUnmap, .is_mapping = true},
                {memory},
                run});
        mapping->unmap_is_queued = true;
        --memory->maps;
    });
}
