#include "sim/engine/regions.hpp"

#include <link.h>
#include <sys/mman.h>

#include <algorithm>
#include <utility>

#include "findings/sentences/names.hpp"
#include "sim/engine/events.hpp"

namespace sim {
namespace {

constexpr std::size_t kGranule = std::size_t{1} << Arena::kGranuleBits;

struct RegionTable {
    std::vector<Region*> all;
    std::vector<Region*> registered;
    std::vector<Region*> opened;
    std::uint32_t created = 0;
    std::size_t used = 0;  ///< Of the arena.
    std::size_t in_use[static_cast<int>(Home::Registered) + 1] = {};
};

struct ConstantData {
    std::vector<Rows> segments;

    ConstantData() {
        const auto collect = [](dl_phdr_info* info, std::size_t, void* self) {
            for (int index = 0; index < info->dlpi_phnum; ++index) {
                const auto& segment = info->dlpi_phdr[index];
                const bool fixed = segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0;
                if (!fixed && segment.p_type != PT_GNU_RELRO) continue;
                static_cast<ConstantData*>(self)->segments.push_back(
                    {info->dlpi_addr + segment.p_vaddr, segment.p_memsz});
            }
            return 0;
        };
        dl_iterate_phdr(collect, this);
    }
};

/// A region's pages: its own, and a granule or so on each side where small overruns can go on.
void* slot_of(const Region& region) { return reinterpret_cast<void*>(region.base - kGranule); }
std::size_t slot_size(std::size_t size) { return (size / kGranule + 3) * kGranule; }

void* map(Address hint, std::size_t bytes, int protection, int flags = 0) {
    return mmap(reinterpret_cast<void*>(hint), bytes, protection,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
}

void reserve_arena() {
    constexpr Address kUsualPlace = Address{1}
                                    << 44;  // So that pointers are the same in every run.
    for (std::size_t size = std::size_t{1} << 45; size >= 64 * kGranule; size /= 2) {
        void* pages = map(kUsualPlace, size + kGranule, PROT_NONE);
        if (pages == MAP_FAILED) continue;
        arena.granules = static_cast<Region**>(reserve_pages(size / kGranule * sizeof(void*)));
        arena.begin = (reinterpret_cast<Address>(pages) + kGranule - 1) / kGranule * kGranule;
        arena.size = size;
        return;
    }
    events::cannot_go_on(findings::say::kNoAddressSpace);
}

/// An int index reaches 16 GiB from its array, or twice that if it wraps as unsigned. The gaps are
/// wider than that until half the arena is gone, and then shrink.
std::size_t gap_before(Home home, std::size_t used) {
    if (home == Home::Heap || used >= arena.size / 4 * 3) return 0;
    return arena.size / (used < arena.size / 2 ? 256 : 16384) / kGranule * kGranule;
}

/// Takes over the place of the oldest freed region that is large enough.
Address reuse_place(RegionTable& table, std::size_t size) {
    const auto old = std::find_if(table.all.begin(), table.all.end(), [&](const Region* region) {
        return region->freed && in_arena(region->base) &&
               slot_size(region->size) >= slot_size(size);
    });
    if (old == table.all.end()) return 0;
    const Address base = (*old)->base;
    table.all.erase(old);
    return base;
}

Region& add_region(Home home, Address base, std::size_t size) {
    RegionTable& table = the<RegionTable>();
    Region& region = *table.all.emplace_back(new Region);
    region.base = base;
    region.size = size;
    region.home = home;
    region.number = table.created++;
    events::region_created(region);
    table.in_use[static_cast<int>(home)] += size;
    return region;
}

}  // namespace

std::optional<std::size_t> Rows::first_common(const Rows& other) const {
    for (std::size_t row = 0; row < other.height; ++row) {
        const std::size_t from = other.begin + row * other.pitch;
        const std::size_t to = from + other.width;
        if (to <= begin || from >= end()) continue;
        if (from <= begin || height == 1 || pitch <= width) return std::max(from, begin);
        const std::size_t in_row = (from - begin) % pitch;
        if (in_row < width) return from;
        if (from - in_row + pitch < to) return from - in_row + pitch;
    }
    return std::nullopt;
}

bool is_constant_data(Address start, std::size_t bytes) {
    const std::vector<Rows>& segments = the<ConstantData>().segments;
    return std::any_of(segments.begin(), segments.end(), [&](const Rows& segment) {
        return start < segment.end() && segment.begin < start + bytes;
    });
}

void* reserve_pages(std::size_t bytes) {
    void* pages = map(0, bytes, PROT_READ | PROT_WRITE);
    if (pages == MAP_FAILED) events::cannot_go_on(findings::say::kOutOfMemory);
    return pages;
}

Region* find_region(Address address) {
    if (in_arena(address) || !arena.has_registered) return region_near(address);
    for (Region* region : the<RegionTable>().registered) {
        if (region->holds(address, 1)) return region;
    }
    return nullptr;
}

Region* nearest_region(Address address) {
    Region* nearest = nullptr;
    std::size_t least = in_arena(address) ? arena.size / 256 : 0;
    for (Region* region : all_regions()) {
        const std::size_t distance =
            address < region->base ? region->base - address : address - region->base;
        if (distance >= least) continue;
        least = distance;
        nearest = region;
    }
    return nearest;
}

const std::vector<Region*>& all_regions() { return the<RegionTable>().all; }

Region* allocate_region(Home home, std::size_t size) {
    if (arena.size == 0) reserve_arena();
    RegionTable& table = the<RegionTable>();
    const std::size_t start = table.used + gap_before(home, table.used);
    const bool fits = start + slot_size(size) <= arena.size;
    const Address base = fits ? arena.begin + start + kGranule : reuse_place(table, size);
    if (base == 0) return nullptr;
    if (fits) table.used = start + slot_size(size);
    Region& region = add_region(home, base, size);
    std::fill_n(arena.granules + (base - arena.begin) / kGranule - 1, slot_size(size) / kGranule,
                &region);
    if (size >= kGranule) madvise(reinterpret_cast<void*>(base), size, MADV_HUGEPAGE);
    if (region.host_can_touch()) open_region(region);
    return &region;
}

Region& register_region(Address base, std::size_t size) {
    Region& region = add_region(Home::Registered, base, size);
    region.open = true;
    the<RegionTable>().registered.push_back(&region);
    arena.has_registered = true;
    return region;
}

void resize_region(Region& region, std::size_t size) {
    if (std::exchange(region.size, size) != size) events::region_resized(region);
}

void free_region(Region& region, Backtrace freed_at) {
    RegionTable& table = the<RegionTable>();
    table.in_use[static_cast<int>(region.home)] -= region.size;
    region.freed = true;
    region.freed_at = std::move(freed_at);
    events::region_freed(region);
    if (region.home == Home::Registered) {
        std::erase(table.registered, &region);
        arena.has_registered = !table.registered.empty();
    } else {
        map(region.base - kGranule, slot_size(region.size), PROT_NONE, MAP_FIXED);
        region.open = false;
    }
}

std::size_t bytes_in_use(Home home) { return the<RegionTable>().in_use[static_cast<int>(home)]; }

void open_region(Region& region) {
    if (region.open) return;
    if (mprotect(slot_of(region), slot_size(region.size), PROT_READ | PROT_WRITE) != 0) {
        events::cannot_go_on(findings::say::kTooManyAllocations);
    }
    region.open = true;
    const bool stays_open = region.host_can_touch() || region.home == Home::Shared;
    if (!stays_open || region.freed) the<RegionTable>().opened.push_back(&region);
}

void close_regions() {
    std::vector<Region*>& opened = the<RegionTable>().opened;
    for (Region* region : opened) {
        if (region->open) mprotect(slot_of(*region), slot_size(region->size), PROT_NONE);
        region->open = false;
    }
    opened.clear();
}

}  // namespace sim
