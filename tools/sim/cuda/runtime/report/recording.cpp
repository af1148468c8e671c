#include "sim/cuda/runtime/report/recording.hpp"

#include <unistd.h>

#include <map>

#include "findings/recorder.hpp"
#include "sim/cuda/runtime/report/reporting.hpp"
#include "sim/cuda/runtime/report/statistics.hpp"

namespace cudasim {
namespace {

struct Recording {
    std::optional<findings::Recorder> recorder;
    std::map<Address, unsigned> arrays;  ///< By where they start.
    const void* badly_indexed = nullptr;
};

findings::Recorder& recorder() { return *the<Recording>().recorder; }

/// The array of `region` that the address belongs to, and where that starts.
std::pair<Address, unsigned> array_at(const Region& region, Address address) {
    Address start = 0;
    const Variable variable = known_as(region, address, start);
    const auto [known, is_new] = the<Recording>().arrays.try_emplace(start);
    if (is_new) {
        const bool is_pitched = region.pitch != 0 && variable.element != 0;
        known->second = recorder().add_array(
            {variable.name, space_of(region), start, variable.size, variable.element,
             is_pitched ? region.pitch / variable.element : variable.row,
             region.is_variable && !variable.is_array});
    }
    return *known;
}

/// A wild index still belongs to its array.
const Region* region_of(Address address) {
    const Region* region = find_region(address);
    return region != nullptr || !in_arena(address) ? region : nearest_region(address);
}

findings::Actor actor_of(const Thread& thread, Site site) {
    return {block_number(thread.block->serial), thread.id, site};
}

findings::Touch touch_of(const Thread& thread, const Region& region, const Access& access) {
    const auto [start, array] = array_at(region, access.address);
    return {actor_of(thread, access.caller.site), operation_of(access.flags), array,
            static_cast<std::int64_t>(access.address - start),
            static_cast<std::uint32_t>(access.size)};
}

}  // namespace

void begin_recording(Launch& launch) {
    const findings::LaunchShape shape{launch.kernel.name,
                                      {launch.grid.x, launch.grid.y, launch.grid.z},
                                      {launch.block.x, launch.block.y, launch.block.z}};
    if (writer().add_launch(shape) != *settings().traced_launch) return;
    launch.tracing = launch.recording = true;
    the<Recording>().recorder.emplace(shape, settings().traced_blocks);
    for (const auto& [name, value] : launch.integers) recorder().add_argument(name, value);
    for (const Parameter& parameter : launch.parameters) {
        const Region* region = find_region(parameter.pointer);
        if (region != nullptr) array_at(*region, parameter.pointer);
    }
}

void end_recording(bool is_whole) {
    const std::vector<findings::Site> sites = recorder().finish();
    prepare_places({sites.begin(), sites.end()});
    std::vector<findings::Place> places(sites.size());
    for (std::size_t index = 0; index < sites.size(); ++index) {
        places[index] = place_of({sites[index]});
    }
    writer().add_recording(recorder().json(places, is_whole));
    _exit(0);
}

void record_start(Block& block) {
    block.recorded_paths = recorder().begin_block(block_number(block.serial));
}

void record_end(const Block& block) { recorder().end_block(block_number(block.serial)); }

void record_access(const Access& access) {
    const Region* region = region_of(access.address);
    if (region == nullptr) return;
    const findings::Touch touch = touch_of(*current, *region, access);
    const bool by_texture = (access.flags & ByTexture) != 0;
    recorder().access(touch, by_texture ? findings::Space::Texture : space_of(*region),
                      depth_of(*current, access.caller));
    const void*& badly_indexed = the<Recording>().badly_indexed;
    if (badly_indexed != region && region->holds(access.address, access.size)) return;
    badly_indexed = nullptr;
    recorder().mark(Kind::OutOfBounds, touch);
}

void record_barrier(const Block& block) {
    recorder().barrier(block_number(block.serial), block.first_waiter->waits_at.site);
}

void record_texture(Address base, std::size_t texel, std::size_t row) {
    const InRuntime in_runtime;
    const Region* region = find_region(base);
    if (region == nullptr || the<Recording>().arrays.contains(region->base)) return;
    the<Recording>().arrays[region->base] =
        recorder().add_array({region->name.empty() ? "texture" : region->name,
                              findings::Space::Texture, region->base, region->size, texel, row});
}

void record_mistake(Kind kind, const Thread& thread, const Access& access) {
    recorder().mark(kind, touch_of(thread, *region_of(access.address), access));
}

void record_race(const Thread& thread, const Access& access, const Record& earlier) {
    const findings::Rival rival{{block_number(earlier.block), earlier.thread, earlier.site},
                                operation_of(earlier.flags)};
    recorder().mark(Kind::Race, touch_of(thread, *region_of(access.address), access), rival);
}

void record_bad_index(const void* memory) { the<Recording>().badly_indexed = memory; }

}  // namespace cudasim
