// WMMA's calls. Their loads and stores are the accesses that nvcc makes of them for an H100.
#include <cstring>

#include "sim/cuda/libraries/ptx/product.hpp"

namespace cudasim::ptx {
namespace {

struct MatrixInMemory {
    Address start;
    unsigned stride;  ///< In elements.
    bool by_rows;

    bool operator==(const MatrixInMemory&) const = default;
};

struct TransferShare : Share {
    MatrixInMemory matrix;
    void* fragment;
};
using TransferShares = std::array<TransferShare*, kWarpSize>;

/// With the copies that a factor of halves has.
unsigned declared_bytes(FragmentType type) {
    const bool has_copies = type.role != Role::C && type.number == Number::Half;
    return has_copies ? 32 : layout_of(type).fragment_bytes();
}

void warn_of_start(const Lane& lane, Address start) {
    const Region* region = region_near(start);
    const findings::MistakeKey key{Kind::Misaligned, lane.caller.site};
    if (region == nullptr || is_repeat(key)) return;
    Draft draft =
        lane.draft(Kind::Misaligned,
                   say::kMatrixStart({{"element", element_name(lane.thread.launch, *region, start)},
                                      {"offset", static_cast<long>(start - region->base)}}));
    draft.severity = Severity::Warning;
    publish(key, draft);
}

void check_arguments(const Layout& layout, const TransferShares& shares) {
    const Lane& first = shares[0]->lane;
    const MatrixInMemory& matrix = shares[0]->matrix;
    for (const TransferShare* share : shares) {
        if (share->matrix != matrix) share->lane.stop(Kind::Api, say::kMatrixArgumentsDiffer);
    }
    if (const unsigned multiple = 16 / layout.element_bytes; matrix.stride % multiple != 0) {
        first.stop(Kind::Misaligned,
                   say::kMatrixStride({{"stride", matrix.stride}, {"multiple", multiple}}),
                   Fault::Alignment);
    }
    // NVIDIA asks for 32 bytes, but no instruction of today's GPUs needs more than 16.
    first.require_aligned(matrix.start, 16);
    // Tiles that are only 16 bytes wide lie side by side in NVIDIA's own samples.
    const unsigned width = (matrix.by_rows ? layout.columns : layout.rows) * layout.element_bytes;
    if (matrix.start % 32 != 0 && width >= 32) warn_of_start(first, matrix.start);
}

/// Calls `visit(lane, index, count)` for the elements of each access, in the order of the requests.
/// The index is that in a matrix with no gaps. A lane that sits a request out gets a count of 0.
template <class Visit>
void for_accesses(FragmentType type, const MatrixInMemory& matrix, const Visit& visit) {
    const Layout& layout = layout_of(type);
    const auto& places = layout.places[matrix.by_rows];
    const unsigned length = matrix.by_rows ? layout.columns : layout.rows;
    const unsigned tiles = layout.count / layout.run;
    const bool as_ldmatrix = layout.element_bytes == 2 && type.role != Role::C &&
                             space_of(at(matrix.start)) == Space::Shared;
    if (as_ldmatrix) {
        for (unsigned line = 0; line < (tiles + 3) / 4 * kWarpSize; ++line) {
            const bool is_used = line < 8 * tiles;
            visit(line % kWarpSize, is_used ? places[0][line / 8 * 2] + line % 8 * length : 0,
                  is_used ? 8 : 0);
        }
    } else if (layout.element_bytes == 2) {
        // If the tile lies the other way in memory, it is transposed in the registers.
        for (unsigned i = 0; i < layout.count; i += 2) {
            for (unsigned lane = 0; lane < kWarpSize; ++lane)
                visit(lane, places[0][i] + lane / 4 * length + lane % 4 * 2, 2);
        }
    } else {
        const unsigned together = layout.lines_are_rows == matrix.by_rows ? layout.run : 1;
        for (unsigned i = 0; i < layout.count; i += together) {
            for (unsigned lane = 0; lane < kWarpSize; ++lane)
                visit(lane, places[lane][i], together);
        }
    }
}

void transfer(FragmentType type, const TransferShares& shares, bool stores) {
    const Layout& layout = layout_of(type);
    check_arguments(layout, shares);
    const MatrixInMemory& matrix = shares[0]->matrix;
    const unsigned length = matrix.by_rows ? layout.columns : layout.rows;
    Fragments fragments;
    for (unsigned i = 0; i < kWarpSize; ++i) fragments[i] = shares[i]->fragment;

    alignas(8) char whole[kMostMatrixBytes];
    if (stores) gather(layout, fragments, whole, matrix.by_rows);
    for_accesses(type, matrix, [&](unsigned number, unsigned index, unsigned count) {
        const Lane& lane = shares[number]->lane;
        if (count == 0) return lane.skip();
        const Address element = Address{index / length} * matrix.stride + index % length;
        const Address address = matrix.start + element * layout.element_bytes;
        const unsigned bytes = count * layout.element_bytes;
        check_device_access(lane.access(address, bytes, ByMatrix | (stores ? Writes : 0)));
        char* const own = whole + index * layout.element_bytes;
        std::memcpy(stores ? at(address) : own, stores ? own : at(address), bytes);
    });
    if (!stores) scatter(layout, whole, fragments, matrix.by_rows);
}

}  // namespace

void load_matrix(FragmentType type, void* fragment, const void* matrix, unsigned stride,
                 bool by_rows) {
    CUDASIM_ENTER(lane, "load_matrix_sync");
    const unsigned bytes = declared_bytes(type), used = layout_of(type).fragment_bytes();
    lane.check_variable(fragment, bytes, Writes);
    TransferShare own{{lane}, {address_of(matrix), stride, by_rows}, fragment};
    as_a_warp(own, [&](const TransferShares& shares) { transfer(type, shares, false); });
    for (unsigned copy = used; copy < bytes; copy += used)
        std::memcpy(static_cast<char*>(fragment) + copy, fragment, used);
}

void store_matrix(FragmentType type, const void* fragment, void* matrix, unsigned stride,
                  bool by_rows) {
    CUDASIM_ENTER(lane, "store_matrix_sync");
    lane.check_variable(fragment, declared_bytes(type));
    TransferShare own{{lane}, {address_of(matrix), stride, by_rows}, const_cast<void*>(fragment)};
    as_a_warp(own, [&](const TransferShares& shares) { transfer(type, shares, true); });
}

void multiply(FragmentType sum, Number factor, Number result, void* d, const void* a, const void* b,
              const void* c, bool saturates) {
    CUDASIM_ENTER(lane, "mma_sync");
    const unsigned m = sum.m, n = sum.n, k = sum.k;
    lane.check_variable(a, m * k / kWarpSize * bytes_of(factor));
    lane.check_variable(b, k * n / kWarpSize * bytes_of(factor));
    lane.check_variable(c, m * n / kWarpSize * bytes_of(sum.number));
    lane.check_variable(d, m * n / kWarpSize * bytes_of(result), Writes);
    multiply_fragments(lane, {sum.m, sum.n, sum.k, result, factor, factor, sum.number, saturates},
                       d, a, b, c);
}

}  // namespace cudasim::ptx
