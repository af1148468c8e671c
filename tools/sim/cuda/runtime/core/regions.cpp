#include "sim/cuda/runtime/core/regions.hpp"

#include <sys/mman.h>

#include <algorithm>

#include "sim/cuda/runtime/report/reporting.hpp"

namespace cudasim {
namespace {

constexpr std::size_t granule = std::size_t{1} << Arena::granule_bits;

struct RegionTable {
    std::vector<Region*> all;
    std::vector<Region*> registered;
    std::vector<Region*> opened;
    std::size_t used = 0;  ///< Of the arena.
    std::size_t in_use[static_cast<int>(Home::Registered) + 1] = {};
};

/// A region's pages: its own, and a granule or so on each side where small overruns can go on.
void* slot_of(const Region& region) { return reinterpret_cast<void*>(region.base - granule); }
std::size_t slot_size(std::size_t size) { return (size / granule + 3) * granule; }

void* map(Address hint, std::size_t bytes, int protection, int flags = 0) {
    return mmap(reinterpret_cast<void*>(hint), bytes, protection,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
}

void reserve_arena() {
    constexpr Address usual_place = Address{1}
                                    << 44;  // So that pointers are the same in every run.
    for (std::size_t size = std::size_t{1} << 45; size >= 64 * granule; size /= 2) {
        void* pages = map(usual_place, size + granule, PROT_NONE);
        if (pages == MAP_FAILED) continue;
        arena.granules = static_cast<Region**>(reserve_pages(size / granule * sizeof(void*)));
        arena.begin = (reinterpret_cast<Address>(pages) + granule - 1) / granule * granule;
        arena.size = size;
        return;
    }
    give_up("there is no address space for device memory");
}

/// An int index reaches 16 GiB from its array, or twice that if it wraps as unsigned. The gaps are
/// wider than that until half the arena is gone, and then shrink.
std::size_t gap_before(Home home, std::size_t used) {
    if (home == Home::Heap || used >= arena.size / 4 * 3) return 0;
    return arena.size / (used < arena.size / 2 ? 256 : 16384) / granule * granule;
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
    region.shadow = make_shadow(size);
    table.in_use[static_cast<int>(home)] += size;
    return region;
}

}  // namespace

void* reserve_pages(std::size_t bytes) {
    void* pages = map(0, bytes, PROT_READ | PROT_WRITE);
    if (pages == MAP_FAILED) give_up("the simulator has run out of memory");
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
    const Address base = fits ? arena.begin + start + granule : reuse_place(table, size);
    if (base == 0) return nullptr;
    if (fits) table.used = start + slot_size(size);
    Region& region = add_region(home, base, size);
    std::fill_n(arena.granules + (base - arena.begin) / granule - 1, slot_size(size) / granule,
                &region);
    if (size >= granule) madvise(reinterpret_cast<void*>(base), size, MADV_HUGEPAGE);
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

void free_region(Region& region, Trace freed_at) {
    RegionTable& table = the<RegionTable>();
    table.in_use[static_cast<int>(region.home)] -= region.size;
    region.freed = true;
    region.quick_launch = 0;
    region.freed_at = std::move(freed_at);
    region.copies = {};
    region.kernels = {};
    release_shadow(region.shadow);
    if (region.home == Home::Registered) {
        std::erase(table.registered, &region);
        arena.has_registered = !table.registered.empty();
    } else {
        map(region.base - granule, slot_size(region.size), PROT_NONE, MAP_FIXED);
        region.open = false;
    }
}

std::size_t bytes_in_use(Home home) { return the<RegionTable>().in_use[static_cast<int>(home)]; }

void open_region(Region& region) {
    if (region.open) return;
    if (mprotect(slot_of(region), slot_size(region.size), PROT_READ | PROT_WRITE) != 0) {
        give_up("the program has more allocations than the simulator can map");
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

}  // namespace cudasim
