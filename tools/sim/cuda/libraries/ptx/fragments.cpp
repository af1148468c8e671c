#include "sim/cuda/libraries/ptx/fragments.hpp"

#include <cstring>
#include <map>

namespace cudasim::ptx {
namespace {

using sim::kWarpSize;

Layout make_layout(FragmentType type) {
    Layout layout{};
    layout.rows = type.role == Role::B ? type.k : type.m;
    layout.columns = type.role == Role::A ? type.k : type.n;
    layout.element_bytes = bytes_of(type.number);
    layout.run = type.role == Role::C ? 2 : std::max(4 / layout.element_bytes, 1U);
    // A GPU multiplies 8x32 as the transposed product of 32x8.
    layout.lines_are_rows = type.role == Role::A || (type.role == Role::C && type.n != 32);
    layout.count = layout.rows * layout.columns / kWarpSize;

    // The tiles come in bands of 16 lines, or of 8. Within a band they go down first, then along.
    const unsigned lines = layout.lines_are_rows ? layout.rows : layout.columns;
    const unsigned tiles_down = lines == 8 || (type.role == Role::B && lines == 16) ? 1 : 2;
    const unsigned tiles_along = layout.rows * layout.columns / lines / (4 * layout.run);
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
        for (unsigned i = 0; i < layout.count; ++i) {
            const unsigned tile = i / layout.run;
            const unsigned band = tile / tiles_down / tiles_along;
            unsigned row = 8 * (band * tiles_down + tile % tiles_down) + lane / 4;
            unsigned column =
                (tile / tiles_down % tiles_along * 4 + lane % 4) * layout.run + i % layout.run;
            if (!layout.lines_are_rows) std::swap(row, column);
            layout.places[0][lane][i] = column * layout.rows + row;
            layout.places[1][lane][i] = row * layout.columns + column;
        }
    }
    return layout;
}

/// `move` gets each element of the fragments, and the same element of the matrix.
template <class Move>
void for_elements(const Layout& layout, const Fragments& fragments, void* matrix, bool by_rows,
                  const Move& move) {
    const auto as = [&]<class Bits>(Bits* whole) {
        for (unsigned lane = 0; lane < kWarpSize; ++lane) {
            for (unsigned i = 0, count = layout.count; i < count; ++i)
                move(static_cast<Bits*>(fragments[lane])[i],
                     whole[layout.places[by_rows][lane][i]]);
        }
    };
    switch (layout.element_bytes) {
        case 1: return as(static_cast<std::uint8_t*>(matrix));
        case 2: return as(static_cast<std::uint16_t*>(matrix));
        case 4: return as(static_cast<std::uint32_t*>(matrix));
        default: return as(static_cast<std::uint64_t*>(matrix));
    }
}

}  // namespace

const Layout& layout_of(FragmentType type) {
    std::uint64_t key = 0;
    std::memcpy(&key, &type, sizeof type);
    auto& known = sim::the<std::map<std::uint64_t, Layout>>();
    const auto found = known.find(key);
    return found != known.end() ? found->second : known[key] = make_layout(type);
}

void gather(const Layout& layout, const Fragments& fragments, void* matrix, bool by_rows) {
    for_elements(layout, fragments, matrix, by_rows, [](auto held, auto& whole) { whole = held; });
}

void scatter(const Layout& layout, const void* matrix, const Fragments& fragments, bool by_rows) {
    for_elements(layout, fragments, const_cast<void*>(matrix), by_rows,
                 [](auto& held, auto whole) { held = whole; });
}

}  // namespace cudasim::ptx
