// Every allocation and variable that kernels can reach is a region. Regions lie gigabytes apart in
// one reserved arena, so even a wild index is known to belong to the array that it came from.
#pragma once

#include <optional>
#include <string>

#include "sim/engine/mode.hpp"

namespace sim {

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
    /// The first byte that is in both, if there is one.
    std::optional<std::size_t> first_common(const Rows& other) const;
};

/// The type of the numbers in an element: of the element itself, or of a vector's components.
struct NumberType {
    enum Kind : std::uint8_t { Unknown, Signed, Unsigned, Real, BFloat };
    Kind kind = Unknown;
    std::uint8_t bytes = 0;
};

/// Memory as the source declares it.
struct Variable {
    const char* name;  ///< Null if it is not known.
    std::size_t size;
    std::size_t element;  ///< The size of an innermost element, or 0 if that is not known.
    std::size_t row;      ///< The number of elements in a row of a 2D array, or 0.
    bool is_array;
    bool is_struct;  ///< Whether an element may have parts that nothing ever writes.
    NumberType numbers = {};
};

struct Region {
    Address base = 0;
    std::size_t size = 0;
    Home home = Home::Device;
    bool freed = false;
    bool open = false;  ///< Whether its pages can be touched.
    bool is_variable = false;
    std::uint32_t number = 0;  ///< In the order of creation. See slots.hpp.
    std::uint32_t owner = 0;   ///< The block whose shared memory it holds now.

    bool is_dynamic_shared = false;  ///< Whether each launch says how large it is.
    std::string name;
    Variable variable{};  ///< For an allocation, only what a kernel's parameter has shown.
    std::size_t row_bytes = 0, pitch = 0;
    Backtrace allocated_at, freed_at;

    bool host_can_touch() const { return home >= Home::Managed; }
    bool holds(Address address, std::size_t bytes) const {
        return address - base <= size && bytes <= size - (address - base);
    }
};

struct Arena {
    static constexpr int kGranuleBits = 21;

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
    return in_arena(address) ? arena.granules[(address - arena.begin) >> Arena::kGranuleBits]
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
/// For dynamic shared memory, whose contents are lost. It must fit the size that it was made with.
void resize_region(Region& region, std::size_t size);
void free_region(Region& region, Backtrace freed_at);
std::size_t bytes_in_use(Home home);

/// Device memory is closed while the host runs, so that even code with no hooks, such as libc,
/// faults on it.
void open_region(Region& region);
void close_regions();

/// Whether any of the bytes are constants of the program or its libraries.
bool is_constant_data(Address start, std::size_t bytes);

/// Address space that costs nothing until it is touched. Ends the program if there is none.
void* reserve_pages(std::size_t bytes);

}  // namespace sim
