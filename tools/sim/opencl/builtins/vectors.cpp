// Functions of whole vectors: geometry, selection and shuffles.
#include <cmath>

#include "sim/opencl/builtins/builtin.hpp"

namespace clsim {
namespace {

unsigned width_of(const BuiltinCall& call) { return call.signature.arguments[0].components; }

/// Of the first argument or, if there are two, of their difference.
long double length_of(const BuiltinCall& call) {
    long double sum = 0;
    for (unsigned axis = 0; axis < width_of(call); ++axis) {
        const long double along_axis =
            call.real(0, axis) - (call.signature.arguments.size() == 2 ? call.real(1, axis) : 0);
        sum += along_axis * along_axis;
    }
    return std::sqrt(sum);
}

void length(const BuiltinCall& call) { call.set_real(static_cast<double>(length_of(call))); }

void normalize(const BuiltinCall& call) {
    const long double whole = length_of(call);
    unsigned infinite = 0;
    for (unsigned axis = 0; axis < width_of(call); ++axis)
        infinite += std::isinf(call.real(0, axis));
    for (unsigned axis = 0; axis < width_of(call); ++axis) {
        const double value = call.real(0, axis);
        const bool counts_as_one = std::isinf(whole) && std::isinf(value);
        call.set_real(whole == 0      ? value
                      : counts_as_one ? std::copysign(1 / std::sqrt(infinite), value)
                                      : static_cast<double>(value / whole),
                      axis);
    }
}

void dot(const BuiltinCall& call) {
    double sum = 0;
    for (unsigned axis = 0; axis < width_of(call); ++axis)
        sum += call.real(0, axis) * call.real(1, axis);
    call.set_real(sum);
}

void cross(const BuiltinCall& call) {
    for (unsigned axis = 0; axis < width_of(call); ++axis) {
        const unsigned next = (axis + 1) % 3;
        const unsigned last = (axis + 2) % 3;
        call.set_real(axis == 3 ? 0
                                : call.real(0, next) * call.real(1, last) -
                                      call.real(0, last) * call.real(1, next),
                      axis);
    }
}

unsigned negative_components(const BuiltinCall& call) {
    unsigned count = 0;
    for (unsigned component = 0; component < width_of(call); ++component)
        count += call.integer(0, component, false) < 0;
    return count;
}

void select(const BuiltinCall& call) {
    for (unsigned component = 0; component < width_of(call); ++component) {
        const Wide condition = call.integer(2, component, false);
        const bool takes_second = width_of(call) == 1 ? condition != 0 : condition < 0;
        call.set_integer(call.integer(takes_second, component), component);
    }
}

void select_bits(const BuiltinCall& call) {
    for (unsigned component = 0; component < width_of(call); ++component) {
        const Wide mask = call.integer(2, component);
        call.set_integer((call.integer(0, component) & ~mask) | (call.integer(1, component) & mask),
                         component);
    }
}

/// From one vector or from two. The mask is the last argument.
void shuffle(const BuiltinCall& call) {
    const unsigned sources = call.signature.arguments.size() - 1;
    for (unsigned component = 0; component < call.signature.result.components; ++component) {
        const auto from = static_cast<unsigned>(call.integer(sources, component, true) %
                                                (sources * width_of(call)));
        call.set_integer(call.integer(from / width_of(call), from % width_of(call)), component);
    }
}

constexpr Named<void (*)(const BuiltinCall&)> kVectorFunctions[] = {
    {"length", length},
    {"fast_length", length},
    {"distance", length},
    {"fast_distance", length},
    {"normalize", normalize},
    {"fast_normalize", normalize},
    {"dot", dot},
    {"cross", cross},
    {"select", select},
    {"bitselect", select_bits},
    {"shuffle", shuffle},
    {"shuffle2", shuffle},
    {"any", [](const BuiltinCall& call) { call.set_integer(negative_components(call) != 0); }},
    {"all",
     [](const BuiltinCall& call) {
         call.set_integer(negative_components(call) == width_of(call));
     }},
};

}  // namespace

BuiltinBody find_vector_function(const Signature& signature) {
    return function_named(signature.name, kVectorFunctions);
}

}  // namespace clsim
