// What is remembered about each byte of a region: whether it was written, and who touched it last.
#pragma once

#include "sim/checks/access.hpp"
#include "sim/checks/repeated_reads.hpp"
#include "sim/engine/slots.hpp"

namespace sim {

struct Record {
    std::uint32_t block;  ///< Blocks are numbered from 1 through all launches. 0 is no access.
    std::uint32_t time;
    std::uint32_t site;  ///< Its low half, which keeps a record at 16 bytes.
    std::uint16_t thread;
    AccessFlags flags;
};

/// The whole address is the one with those low bits that is nearest to the launch's code.
Site site_of(const Record& record);

/// Reads do not conflict with reads, nor atomics with atomics, so two of each are kept: the two
/// furthest apart. Whoever comes next cannot be close to both.
enum Plane { LastWrite, FirstRead, SecondRead, FirstAtomic, SecondAtomic, PlaneCount };

/// The records of one kilobyte. A plane is allocated when it is first needed, with a record for
/// each word, or for each byte once anything smaller than a word has been touched.
struct Chunk {
    static constexpr std::size_t kBytes = 1024;

    Record* planes[PlaneCount];
    bool by_byte;

    int shift() const { return by_byte ? 0 : 2; }
};

struct Shadow {
    std::uint8_t* written = nullptr;  ///< A bit for each byte.
    Chunk* chunks = nullptr;
    std::size_t chunk_count = 0;
};

/// How kernels have used a region.
struct RegionUse {
    Shadow shadow;
    /// For reads and for writes, the last launch in which nothing stood in try_quick_access's way.
    std::uint32_t quick_launch[2] = {};
    std::uint32_t launch = 0;  ///< The last that touched it. The next four are about that one.
    bool launch_writes = false;
    bool can_be_quick = false;
    bool has_hazards = false;
    bool has_limits = false;
    bool kernel_wrote = false;
    bool has_raced = false;  ///< That explains the elements that nothing wrote.

    /// For the rest of the launch, every access is looked at.
    void forbid_quick_access() {
        repeated_reads.forget_all();
        can_be_quick = false;
        quick_launch[0] = quick_launch[1] = 0;
    }
};
inline constinit PerRegion<RegionUse> region_uses;

/// The shadow of a shared variable is set aside with its bytes.
void park_shadow(const Block& block, const Region& region);
void restore_shadow(const Block& block, const Region& region);
void drop_parked_shadows(const Block& block);

Shadow make_shadow(std::size_t bytes);
void release_shadow(Shadow& shadow);
Record* make_plane(bool by_byte);
void split_into_bytes(Chunk& chunk);

void set_written(Shadow& shadow, std::size_t offset, std::size_t bytes, bool written);
/// The end of the run of bytes from `offset` that are all written, or all not; at most `end`.
std::size_t end_of_run(const Shadow& shadow, std::size_t offset, std::size_t end, bool written);

/// Memory that unchecked code can write (managed memory, local arrays) starts with this in every
/// word, and counts as never written while that is there. As a float it is a NaN.
constexpr std::uint32_t kPoison = 0x7fb5d3c9;
void fill_with_poison(Address begin, std::size_t bytes);
bool is_poisoned(Address address, std::size_t bytes);

}  // namespace sim
