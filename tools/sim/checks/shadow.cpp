#include "sim/checks/shadow.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <map>
#include <utility>

#include "sim/checks/reporting.hpp"

namespace sim {
namespace {

/// Planes are cut from slabs of huge pages: faults on small pages would cost more than the checks.
struct PlanePool {
    char* next = nullptr;
    char* end = nullptr;
    void* spare[2] = {};  ///< A list of free planes of each size.
};
constinit PlanePool plane_pool;

constinit PerBlock<std::map<const Region*, Shadow>> parked_shadows;

std::size_t plane_bytes(bool by_byte) { return Chunk::kBytes / (by_byte ? 1 : 4) * sizeof(Record); }

void release_plane(Record* plane, bool by_byte) {
    if (plane == nullptr) return;
    std::memcpy(plane, &plane_pool.spare[by_byte], sizeof(void*));
    plane_pool.spare[by_byte] = plane;
}

}  // namespace

Site site_of(const Record& record) {
    const auto code = reinterpret_cast<Site>(launch_of_block(record.block).run);
    return code + static_cast<std::int32_t>(record.site - static_cast<std::uint32_t>(code));
}

void park_shadow(const Block& block, const Region& region) {
    parked_shadows.prepare(block)[&region] = std::exchange(region_uses[region].shadow, {});
}

void restore_shadow(const Block& block, const Region& region) {
    release_shadow(region_uses[region].shadow);
    region_uses[region].shadow = parked_shadows[block].extract(&region).mapped();
}

void drop_parked_shadows(const Block& block) {
    for (auto& [region, shadow] : parked_shadows.prepare(block)) release_shadow(shadow);
    parked_shadows[block].clear();
}

Record* make_plane(bool by_byte) {
    constexpr std::size_t kSlab = 32 << 20;
    constexpr std::size_t kSmallStart = 1 << 20;  // A small program should not pay for a huge page.
    const std::size_t bytes = plane_bytes(by_byte);
    if (void* plane = plane_pool.spare[by_byte]) {
        std::memcpy(&plane_pool.spare[by_byte], plane, sizeof(void*));
        return static_cast<Record*>(std::memset(plane, 0, bytes));
    }
    if (static_cast<std::size_t>(plane_pool.end - plane_pool.next) < bytes) {
        plane_pool.next = static_cast<char*>(reserve_pages(kSlab));
        plane_pool.end = plane_pool.next + kSlab;
        madvise(plane_pool.next + kSmallStart, kSlab - kSmallStart, MADV_HUGEPAGE);
    }
    plane_pool.next += bytes;
    return reinterpret_cast<Record*>(plane_pool.next - bytes);
}

Shadow make_shadow(std::size_t bytes) {
    Shadow shadow;
    shadow.chunk_count = bytes / Chunk::kBytes + 1;
    // The bits are read eight bytes at a time, so there are spare ones at the end.
    shadow.written = static_cast<std::uint8_t*>(std::calloc(bytes / 8 + 16, 1));
    shadow.chunks = static_cast<Chunk*>(std::calloc(shadow.chunk_count, sizeof(Chunk)));
    if (shadow.written == nullptr || shadow.chunks == nullptr) {
        give_up(say::kOutOfMemory);
    }
    return shadow;
}

void release_shadow(Shadow& shadow) {
    for (std::size_t index = 0; index < shadow.chunk_count; ++index) {
        const Chunk& chunk = shadow.chunks[index];
        for (Record* plane : chunk.planes) release_plane(plane, chunk.by_byte);
    }
    std::free(shadow.written);
    std::free(shadow.chunks);
    shadow = {};
}

void split_into_bytes(Chunk& chunk) {
    for (Record*& plane : chunk.planes) {
        if (plane == nullptr) continue;
        Record* bytes = make_plane(true);
        for (std::size_t byte = 0; byte < Chunk::kBytes; ++byte) bytes[byte] = plane[byte / 4];
        release_plane(plane, false);
        plane = bytes;
    }
    chunk.by_byte = true;
}

void set_written(Shadow& shadow, std::size_t offset, std::size_t bytes, bool written) {
    const std::size_t end = offset + bytes;
    while (offset < end) {
        std::uint8_t& bits = shadow.written[offset / 8];
        if (offset % 8 == 0 && end - offset >= 8) {
            std::memset(&bits, written ? 0xff : 0, (end - offset) / 8);
            offset += (end - offset) / 8 * 8;
        } else {
            const unsigned bit = 1U << offset++ % 8;
            bits = written ? bits | bit : bits & ~bit;
        }
    }
}

std::size_t end_of_run(const Shadow& shadow, std::size_t offset, std::size_t end, bool written) {
    constexpr unsigned kStep = 56;
    while (offset < end) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, shadow.written + offset / 8, sizeof bits);
        const std::uint64_t others = (written ? ~bits : bits) >> offset % 8 | 1ULL << kStep;
        const unsigned run = __builtin_ctzll(others);
        offset += run;
        if (run < kStep) break;
    }
    return offset < end ? offset : end;
}

void fill_with_poison(Address begin, std::size_t bytes) {
    auto* words = reinterpret_cast<std::uint32_t*>(begin);
    for (std::size_t word = 0; word < (bytes + 3) / 4; ++word) words[word] = kPoison;
}

bool is_poisoned(Address address, std::size_t bytes) {
    for (Address word = address & ~Address{3}; word < address + bytes; word += 4) {
        if (*reinterpret_cast<const std::uint32_t*>(word) != kPoison) return false;
    }
    return true;
}

}  // namespace sim
