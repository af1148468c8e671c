// Conversions of 16-bit floats, and their atomic addition.
#include "sim/engine/float16.hpp"

#include "cudasim/float16/numbers.h"
#include "sim/checks/interleaving.hpp"

namespace cudasim::float16 {

double widen(Format format, unsigned bits) {
    return sim::widen(static_cast<sim::Float16>(format), bits);
}

unsigned short narrow(Format format, double value, Rounding rounding) {
    return sim::narrow(static_cast<sim::Float16>(format), value,
                       static_cast<sim::Rounding>(rounding));
}

unsigned short from_double(Format format, double value) {
    if (value == value) return narrow(format, value);
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const std::uint64_t rest = format == Format::Half ? 0x7e00 | bits >> 42 : 0x7fc0 | bits >> 45;
    return bits >> 63 << 15 | (rest & 0x7fff);
}

unsigned atomic_add(Format format, void* address, unsigned value, unsigned count) {
    const sim::Access access{sim::running_thread, reinterpret_cast<sim::Address>(address),
                             2 * std::size_t{count}, sim::Writes | sim::IsAtomic, SIM_CALLER};
    const bool is_checked = sim::mode == sim::Mode::Device;
    if (is_checked) sim::before_atomic(sim::Atomic::Add, access);
    auto* const numbers = static_cast<unsigned short*>(address);
    unsigned old = 0;
    bool changed = false;
    for (unsigned i = 0; i < count; ++i) {
        const unsigned short before = numbers[i];
        numbers[i] = narrow(format, widen(format, before) + widen(format, value >> 16 * i));
        changed |= numbers[i] != before;
        old |= unsigned{before} << 16 * i;
    }
    if (is_checked) sim::after_atomic(sim::Atomic::Add, access, changed, value);
    return old;
}

}  // namespace cudasim::float16
