// What is remembered about each byte of a region: whether it was written, and who touched it last.
#pragma once

#include "sim/cuda/runtime/core/mode.hpp"

namespace cudasim {

enum AccessFlag : std::uint8_t {
    Writes = 1,
    IsAtomic = 2,
    IsVolatile = 4,
    Fenced = 8,  ///< The thread had passed a fence, so the access may publish its earlier writes.
    ByTexture = 16,
    IgnoresOld = 32,  ///< An exchange, which is often used only to store.
    Unhooked = 64,    ///< Seen only as a fault, so it is not known whether it read or wrote.
};

struct Record {
    std::uint32_t block;  ///< Blocks are numbered from 1 through all launches. 0 is no access.
    std::uint32_t time;
    Site site;
    std::uint16_t thread;
    std::uint8_t flags;
};

/// Reads do not conflict with reads, nor atomics with atomics, so two of each are kept: the two
/// furthest apart. Whoever comes next cannot be close to both.
enum Plane { LastWrite, FirstRead, SecondRead, FirstAtomic, SecondAtomic, PlaneCount };

/// The records of one kilobyte. A plane is allocated when it is first needed, with a record for
/// each word, or for each byte once anything smaller than a word has been touched.
struct Chunk {
    static constexpr std::size_t bytes = 1024;

    Record* planes[PlaneCount];
    bool by_byte;

    int shift() const { return by_byte ? 0 : 2; }
};

struct Shadow {
    std::uint8_t* written = nullptr;  ///< A bit for each byte.
    Chunk* chunks = nullptr;
    std::size_t chunk_count = 0;
};

Shadow make_shadow(std::size_t bytes);
void release_shadow(Shadow& shadow);
Record* make_plane(bool by_byte);
void split_into_bytes(Chunk& chunk);

void set_written(Shadow& shadow, std::size_t offset, std::size_t bytes, bool written);
/// The end of the run of bytes from `offset` that are all written, or all not; at most `end`.
std::size_t end_of_run(const Shadow& shadow, std::size_t offset, std::size_t end, bool written);

/// Memory that unchecked code can write (managed memory, local arrays) starts with this in every
/// word, and counts as never written while that is there. As a float it is a NaN.
constexpr std::uint32_t poison = 0x7fb5d3c9;
void fill_with_poison(Address begin, std::size_t bytes);
bool is_poisoned(Address address, std::size_t bytes);

}  // namespace cudasim
