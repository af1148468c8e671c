// Every allocation and variable that kernels can reach is a region. Regions lie gigabytes apart in
// one reserved arena, so even a wild index is known to belong to the array that it came from.
#pragma once

#include "cudasim/variables.h"
#include "findings/work_order.hpp"
#include "sim/cuda/runtime/checks/shadow.hpp"

namespace cudasim {

using findings::Work;

enum class Home : std::uint8_t {
    Device,
    Array,
    Heap,  ///< From malloc in a kernel.
    Symbol,
    Constant,
    Shared,
    Managed,
    Pinned,
    Registered,
};

/// Rows of bytes, as offsets into a region.
struct Rows {
    std::size_t begin = 0, width = 0, pitch = 0, height = 1;

    std::size_t end() const { return begin + (height - 1) * pitch + width; }
};

/// A queued copy that the host may not have waited for.
struct CopyUse {
    Work work;
    Rows rows;
    bool writes;
    const char* call;
    Trace trace;
};

struct KernelUse {
    Work work;
    findings::Queue queue;
    bool writes;
};

struct Region {
    Address base = 0;
    std::size_t size = 0;
    Home home = Home::Device;
    bool freed = false;
    std::uint32_t launch = 0;        ///< The last that touched it.
    std::uint32_t quick_launch = 0;  ///< The last in which nothing stood in try_quick_access's way.
    std::uint32_t owner = 0;         ///< The block whose shared memory it holds now.
    Shadow shadow;
    std::vector<CopyUse> hazards;  ///< Copies that nothing orders before the running kernel.
    bool launch_writes = false;

    std::string name;
    Variable variable{};  ///< For an allocation, only what a kernel's parameter has shown.
    bool is_variable = false;
    bool open = false;  ///< Whether its pages can be touched.
    bool kernel_wrote = false;
    bool address_given = false;  ///< A symbol's address was asked for in the proper way.
    std::size_t row_bytes = 0, pitch = 0;
    unsigned flags = 0;
    Trace allocated_at, freed_at;
    std::vector<CopyUse> copies;
    std::vector<KernelUse> kernels;

    bool host_can_touch() const { return home >= Home::Managed; }
    bool holds(Address address, std::size_t bytes) const {
        return address - base <= size && bytes <= size - (address - base);
    }
};

struct Arena {
    static constexpr int granule_bits = 21;

    Address begin = 0;
    std::size_t size = 0;
    Region** granules = nullptr;
    bool has_registered = false;  ///< Whether any region lies outside it.
};
inline constinit Arena arena;

[[gnu::always_inline]] inline bool in_arena(Address address) {
    return address - arena.begin < arena.size;
}

/// The region at an address or within a few megabytes of it, whether freed or not.
[[gnu::always_inline]] inline Region* region_near(Address address) {
    return in_arena(address) ? arena.granules[(address - arena.begin) >> Arena::granule_bits]
                             : nullptr;
}

/// As region_near, but also finds registered host memory.
Region* find_region(Address address);
/// The region from which an address anywhere in the arena most likely strayed.
Region* nearest_region(Address address);
const std::vector<Region*>& all_regions();

/// Returns null if there is no room.
Region* allocate_region(Home home, std::size_t size);
Region& register_region(Address base, std::size_t size);
void free_region(Region& region, Trace freed_at);
std::size_t bytes_in_use(Home home);

/// Device memory is closed while the host runs, so that even code with no hooks, such as libc,
/// faults on it.
void open_region(Region& region);
void close_regions();

/// Address space that costs nothing until it is touched. Ends the program if there is none.
void* reserve_pages(std::size_t bytes);

}  // namespace cudasim
