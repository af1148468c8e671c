#include "sim/checks/recording.hpp"

#include <unistd.h>

#include <map>

#include "sim/checks/counting/recorder.hpp"
#include "sim/checks/names.hpp"
#include "sim/checks/statistics.hpp"

namespace sim {
namespace {

/// A hook comes before its access, so what a write leaves can only be fetched later.
struct AwaitedWrite {
    Address address;
    std::size_t size;
    std::string* value;
};

struct Recording {
    std::vector<AwaitedWrite> writes;  ///< Of the running thread.
    std::optional<counting::Recorder> recorder;
    std::map<Address, unsigned> arrays;  ///< By where they start.
    const void* badly_indexed = nullptr;
};

/// Null for a block that `workbook trace` does not draw.
constinit PerBlock<counting::WarpCounter*> recorded_paths;
/// Where the value of the access that is being checked goes, or null.
constinit PerThread<std::string*> recorded_value;

/// The widest vector is an OpenCL double16. A larger copy gets no value.
constexpr std::size_t kLargestValue = 128;

void append_bytes(std::string& value, Address address, std::size_t size) {
    value.append(reinterpret_cast<const char*>(address), size);
}

/// Fetches what this write is about to replace. Other writes may still be waiting to be made: each
/// of the components in `v.xz = …` is announced before the one store.
void fetch_writes_under(const Access& access) {
    std::erase_if(the<Recording>().writes, [&](const AwaitedWrite& write) {
        const bool overlaps = write.address < access.address + access.size &&
                              access.address < write.address + write.size;
        if (overlaps) append_bytes(*write.value, write.address, write.size);
        return overlaps;
    });
}

counting::Recorder& recorder() { return *the<Recording>().recorder; }

/// Where the array of `region` that the address belongs to starts, and its number.
std::pair<Address, unsigned> array_at(const Launch& launch, const Region& region, Address address) {
    const auto [variable, start] = known_as(&launch, region, address);
    const auto [known, is_new] = the<Recording>().arrays.try_emplace(start);
    if (is_new) {
        const bool is_pitched = region.pitch != 0 && variable.element != 0;
        known->second = recorder().add_array(
            {worded(variable_name(variable)), space_of(region), start, variable.size,
             variable.element, is_pitched ? region.pitch / variable.element : variable.row,
             region.is_variable && !variable.is_array, variable.numbers, region.number,
             start - region.base});
    }
    return *known;
}

/// A wild index still belongs to its array.
const Region* region_of(Address address) {
    const Region* region = find_region(address);
    return region != nullptr || !in_arena(address) ? region : nearest_region(address);
}

counting::Touch touch_of(const Region& region, const Access& access) {
    const Thread& thread = *access.thread;
    const auto [start, array] = array_at(*thread.launch, region, access.address);
    return {{thread.block->number, thread.id, access.caller.site},
            operation_of(access.flags),
            array,
            static_cast<std::int64_t>(access.address - start),
            static_cast<std::uint32_t>(access.size)};
}

}  // namespace

void begin_recording(const Launch& launch) {
    const findings::LaunchShape shape{launch.name,
                                      {launch.grid.x, launch.grid.y, launch.grid.z},
                                      {launch.block.x, launch.block.y, launch.block.z},
                                      {launch.offset[0], launch.offset[1], launch.offset[2]}};
    if (writer().add_launch(shape) != settings().traced_launch) return;
    is_recording = true;
    the<Recording>().recorder.emplace(shape, settings().traced_blocks);
    for (const auto& [name, value] : launch.integers) recorder().add_argument(name, value);
    for (const Parameter& parameter : launch.parameters) {
        if (const Region* region = find_region(parameter.pointer))
            array_at(launch, *region, parameter.pointer);
    }
}

void end_recording(const Launch& launch) {
    std::vector<findings::Place> places;
    for (const Site site : recorder().finish()) places.push_back(place_of({site}));
    writer().add_recording(recorder().json(places, launch.is_whole()));
    _exit(0);
}

void record_start(const Block& block) {
    recorded_paths.prepare(block) = recorder().begin_block(block.number);
}

void record_end(const Block& block) {
    record_written_values();
    recorder().end_block(block.number);
}

void record_step(const Thread& thread, Caller caller) {
    record_written_values();
    if (counting::WarpCounter* paths = recorded_paths[*thread.block])
        paths->enter(thread.id, caller.site, depth_of(thread, caller));
}

void record_skip(const Thread& thread, Caller caller) {
    if (counting::WarpCounter* paths = recorded_paths[*thread.block])
        paths->skip(thread.id, caller.site, depth_of(thread, caller));
}

void record_access(const Access& access) {
    std::string*& value = recorded_value.prepare(*access.thread) = nullptr;
    if (access.writes()) fetch_writes_under(access);
    if (recorded_paths[*access.thread->block] == nullptr && !access.writes()) return;
    const Region* region = region_of(access.address);
    if (region == nullptr) return;
    const counting::Touch touch = touch_of(*region, access);
    value = recorder().access(touch, space_of(*region, access.flags),
                              depth_of(*access.thread, access.caller));
    const void*& badly_indexed = the<Recording>().badly_indexed;
    const auto [variable, start] = known_as(access.thread->launch, *region, access.address);
    const bool is_inside = region->holds(access.address, access.size) &&
                           access.address + access.size <= start + variable.size;
    if (badly_indexed != region && is_inside) return;
    badly_indexed = nullptr;
    recorder().mark(Kind::OutOfBounds, touch);
}

void record_value(const Access& access) {
    std::string* const value = recorded_value[*access.thread];
    if (value == nullptr || access.size > kLargestValue) return;
    if (!access.writes() || (access.flags & IsAtomic) != 0)
        append_bytes(*value, access.address, access.size);
    if (access.writes()) the<Recording>().writes.push_back({access.address, access.size, value});
}

void record_written_values() {
    const InRuntime in_runtime;
    for (const AwaitedWrite& write : the<Recording>().writes)
        append_bytes(*write.value, write.address, write.size);
    the<Recording>().writes.clear();
}

void record_barrier(const Block& block) {
    recorder().barrier(block.number, block.first_waiter->waits_at.site);
}

void record_texture(Address base, std::size_t texel, std::size_t row, NumberType numbers) {
    const InRuntime in_runtime;
    const Region* region = find_region(base);
    if (region == nullptr || the<Recording>().arrays.contains(region->base)) return;
    the<Recording>().arrays[region->base] = recorder().add_array(
        {region->name.empty() ? "texture" : region->name, counting::Space::Texture, region->base,
         region->size, texel, row, false, numbers, region->number});
}

void record_mistake(Kind kind, const Access& access) {
    // What the simulator holds in memory that nothing wrote says nothing about a GPU.
    recorded_value[*access.thread] = nullptr;
    recorder().mark(kind, touch_of(*region_of(access.address), access));
}

void record_race(const Access& access, const Record& earlier) {
    const counting::Rival rival{
        {access.thread->launch->number_of_block(earlier.block), earlier.thread, site_of(earlier)},
        operation_of(earlier.flags)};
    recorder().mark(Kind::Race, touch_of(*region_of(access.address), access), rival);
}

void record_bad_index(const void* memory) { the<Recording>().badly_indexed = memory; }

}  // namespace sim
