#include "sim/cuda/libraries/ptx/reals.hpp"

#include <cfenv>
#include <cmath>
#include <map>

#include "cudasim/float16/numbers.h"
#include "cudasim/ptx/matrices.h"
#include "sim/engine/float16.hpp"

namespace cudasim::ptx {
namespace {

Float16 format_of(Type type) { return type.kind == Type::Half ? Float16::Half : Float16::BFloat; }

/// What the modifiers say of the operands and of the result.
struct Treatment {
    Rounding rounding;
    bool flushes, saturates, rectifies;

    explicit Treatment(Instruction& instruction)
        : rounding(Rounding(instruction.take_one({"rn", "rz", "rp", "rm"}).value_or(0))),
          flushes(instruction.take("ftz")),
          saturates(instruction.take("sat")),
          rectifies(instruction.take("relu")) {}

    double flushed(Type type, double value) const {
        const double smallest = type.kind == Type::Half ? 0x1p-14 : 0x1p-126;
        return flushes && type.bits != 64 && std::abs(value) < smallest ? 0 * value : value;
    }
    double read(Type type, Bits bits) const { return flushed(type, real_of(type, bits)); }

    /// Calls `compute` with the host's arithmetic set to this rounding.
    template <class Compute>
    Bits result(Type type, const Compute& compute) const {
        constexpr int kModes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
        const bool is_directed = rounding != Rounding::ToEven && type.kind == Type::Real;
        if (is_directed) std::fesetround(kModes[int(rounding)]);
        // Being volatile keeps the arithmetic between the two calls.
        const volatile double exact = compute();
        const volatile float single = exact;
        if (is_directed) std::fesetround(FE_TONEAREST);

        double value = flushed(type, type.bits == 32 ? single : exact);
        if (saturates) value = float16::saturated(value);
        if (rectifies) value = float16::rectified(value);
        if (type.bits == 16) return narrow(format_of(type), value, rounding);
        if (type.bits == 64) return std::bit_cast<Bits>(value);
        return value != value ? 0x7fffffff : std::bit_cast<unsigned>(float(value));
    }
};

struct Reals {
    double a, b, c;
};

struct RealOperation {
    unsigned operands;
    double (*compute)(Reals);
};

const std::map<std::string, RealOperation>& real_operations() {
    static const std::map<std::string, RealOperation> kOperations = {
        {"add", {2, [](Reals x) { return x.a + x.b; }}},
        {"sub", {2, [](Reals x) { return x.a - x.b; }}},
        {"mul", {2, [](Reals x) { return x.a * x.b; }}},
        {"div", {2, [](Reals x) { return x.a / x.b; }}},
        {"fma", {3, [](Reals x) { return std::fma(x.a, x.b, x.c); }}},
        {"min", {2, [](Reals x) { return float16::smaller(x.a, x.b); }}},
        {"max", {2, [](Reals x) { return float16::larger(x.a, x.b); }}},
        {"abs", {1, [](Reals x) { return std::abs(x.a); }}},
        {"neg", {1, [](Reals x) { return -x.a; }}},
        {"rcp", {1, [](Reals x) { return 1 / x.a; }}},
        {"sqrt", {1, [](Reals x) { return std::sqrt(x.a); }}},
        {"rsqrt", {1, [](Reals x) { return 1 / std::sqrt(x.a); }}},
        {"ex2", {1, [](Reals x) { return std::exp2(x.a); }}},
        {"lg2", {1, [](Reals x) { return std::log2(x.a); }}},
        {"sin", {1, [](Reals x) { return std::sin(x.a); }}},
        {"cos", {1, [](Reals x) { return std::cos(x.a); }}},
        {"tanh", {1, [](Reals x) { return std::tanh(x.a); }}}};
    return kOperations;
}

Action arithmetic(Instruction& instruction, RealOperation operation) {
    const Type type = instruction.type();
    const Treatment treatment(instruction);
    const bool keeps_nan = instruction.take("NaN");
    instruction.take_one({"approx", "full"});
    if (operation.operands == 3 && type.bits < 64 && treatment.rounding == Rounding::ToEven)
        operation.compute = [](Reals x) { return float16::fused(x.a, x.b, x.c); };
    return [=, s = instruction.scalars(operation.operands + 1)](Registers& r) {
        Bits results = 0;
        for (unsigned shift = 0; shift < type.count * type.bits; shift += type.bits) {
            const auto operand = [&](int i) { return treatment.read(type, r[s[i]] >> shift); };
            const Reals x{operand(1), operand(2), operand(3)};
            const auto compute = [&] {
                const double value = operation.compute(x);
                return keeps_nan ? float16::or_nan(value, x.a, x.b) : value;
            };
            results |= treatment.result(type, compute) << shift;
        }
        r.set(s[0], results);
    };
}

__int128 clamped(Type type, long double value) {
    const __int128 end = __int128{1} << (type.bits - (type.kind == Type::Signed));
    return static_cast<__int128>(
        std::clamp<long double>(value, type.kind == Type::Signed ? -end : 0, end - 1));
}

struct Conversion {
    Type to, from;
    Treatment treatment;
    double (*to_whole)(double);  ///< Null if the fraction is kept.

    Bits operator()(Bits bits) const {
        if (!from.is_real()) {
            const __int128 value = from.integer(bits);
            if (!to.is_real()) return treatment.saturates ? clamped(to, value) : to.integer(value);
            const volatile long double exact = value;
            return treatment.result(
                to, [&] { return to.bits == 64 ? double(exact) : float16::from_integer(exact); });
        }
        double value = treatment.read(from, bits);
        if (to_whole != nullptr) value = to_whole(value);
        if (to.is_real()) return treatment.result(to, [&] { return value; });
        if (value == value) return clamped(to, value);
        return from.bits == 64 || to.bits == 64 ? to.integer(Bits{1} << (to.bits - 1)) : 0;
    }
};

Action conversion(Instruction& instruction) {
    const Type to = instruction.type(0);
    if (to.kind == Type::Tf32) {
        if (!instruction.take("rna")) throw NotModelled();
        return [s = instruction.scalars(2)](Registers& r) {
            r.set(s[0], std::bit_cast<unsigned>(to_tf32(std::bit_cast<float>(unsigned(r[s[1]])))));
        };
    }
    double (*const ways[])(double) = {std::rint, std::trunc, std::ceil, std::floor, nullptr};
    const int way = instruction.take_one({"rni", "rzi", "rpi", "rmi"}).value_or(4);
    const Conversion convert{to, instruction.type(1), Treatment(instruction), ways[way]};
    return [=, s = instruction.scalars(1 + to.count)](Registers& r) {
        const Bits first = convert(r[s[1]]);
        r.set(s[0], to.count == 1 ? first : first << 16 | convert(r[s[2]]));
    };
}

}  // namespace

double real_of(Type type, Bits bits) {
    if (type.bits == 16) return widen(format_of(type), bits);
    return type.bits == 64 ? std::bit_cast<double>(bits) : std::bit_cast<float>(unsigned(bits));
}

Action decode_real(Instruction& instruction) {
    if (instruction.name == "cvt") return conversion(instruction);
    const auto found = real_operations().find(instruction.name == "mad" ? "fma" : instruction.name);
    if (found != real_operations().end() && instruction.type().is_real())
        return arithmetic(instruction, found->second);
    return nullptr;
}

}  // namespace cudasim::ptx
