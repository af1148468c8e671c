// The integer functions.
#include <algorithm>
#include <bit>

#include "sim/opencl/builtins/builtin.hpp"
#include "sim/opencl/builtins/numbers.hpp"

namespace clsim {
namespace {

/// One component of each argument.
struct Integers {
    Wide a, b, c;
    unsigned bits;
    bool is_unsigned;

    Wide saturated(Wide value) const { return saturate(value, bits, is_unsigned); }
    std::uint64_t bits_of(Wide value) const {
        return static_cast<std::uint64_t>(value) & ~std::uint64_t{0} >> (64 - bits);
    }
    /// The product of two unsigned longs needs the sign bit too.
    Wide high_product() const {
        __extension__ using Unsigned = unsigned __int128;
        return is_unsigned
                   ? static_cast<Wide>(static_cast<Unsigned>(a) * static_cast<Unsigned>(b) >> bits)
                   : a * b >> bits;
    }
};

using In = const Integers&;
constexpr Named<Wide (*)(In)> kIntegerFunctions[] = {
    {"abs", [](In x) { return x.a < 0 ? -x.a : x.a; }},
    {"abs_diff", [](In x) { return x.a < x.b ? x.b - x.a : x.a - x.b; }},
    {"add_sat", [](In x) { return x.saturated(x.a + x.b); }},
    {"sub_sat", [](In x) { return x.saturated(x.a - x.b); }},
    {"hadd", [](In x) { return (x.a + x.b) >> 1; }},
    {"rhadd", [](In x) { return (x.a + x.b + 1) >> 1; }},
    {"min", [](In x) { return std::min(x.a, x.b); }},
    {"max", [](In x) { return std::max(x.a, x.b); }},
    {"clamp", [](In x) { return std::min(std::max(x.a, x.b), x.c); }},
    {"clz", [](In x) -> Wide { return x.bits - std::bit_width(x.bits_of(x.a)); }},
    {"ctz",
     [](In x) -> Wide { return std::min<unsigned>(std::countr_zero(x.bits_of(x.a)), x.bits); }},
    {"popcount", [](In x) -> Wide { return std::popcount(x.bits_of(x.a)); }},
    {"mul_hi", [](In x) { return x.high_product(); }},
    {"mad_hi", [](In x) { return x.high_product() + x.c; }},
    {"mad_sat",
     [](In x) {
         return x.saturated(x.is_unsigned && x.high_product() != 0 ? Wide{1} << 64
                                                                   : x.a * x.b + x.c);
     }},
    {"mul24", [](In x) { return x.a * x.b; }},
    {"mad24", [](In x) { return x.a * x.b + x.c; }},
    {"upsample", [](In x) { return x.a << x.bits | x.bits_of(x.b); }},
    {"rotate",
     [](In x) {
         const Wide value = x.bits_of(x.a);
         const unsigned by = x.bits_of(x.b) % x.bits;
         return value << by | value >> (x.bits - by);
     }},
};

}  // namespace

BuiltinBody find_integer_function(const Signature& signature) {
    const auto function = function_named(signature.name, kIntegerFunctions);
    if (function == nullptr || signature.first.is_float) return nullptr;
    return [function](const BuiltinCall& call) {
        const Signature& types = call.signature;
        for (unsigned component = 0; component < types.result.components; ++component) {
            const auto argument = [&](unsigned index) {
                return index < types.arguments.size() ? call.integer(index, component) : 0;
            };
            call.set_integer(function({argument(0), argument(1), argument(2), 8 * types.first.bytes,
                                       types.is_unsigned}),
                             component);
        }
    };
}

}  // namespace clsim
