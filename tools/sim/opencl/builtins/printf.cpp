// printf, which in OpenCL C also prints vectors, as with %v4hlf.
#include <cstdio>

#include "sim/checks/device_output.hpp"
#include "sim/opencl/builtins/builtin.hpp"
#include "sim/opencl/compiler/ir.hpp"

namespace clsim {
namespace {

template <class Value>
std::string printed(const std::string& format, Value value) {
    std::string text(std::max(std::snprintf(nullptr, 0, format.c_str(), value), 0), '\0');
    std::snprintf(text.data(), text.size() + 1, format.c_str(), value);
    return text;
}

std::string_view take_any_of(std::string_view& text, std::string_view characters) {
    const std::string_view taken = text.substr(0, text.find_first_not_of(characters));
    text.remove_prefix(taken.size());
    return taken;
}

/// Prints an argument by the specification that `format` starts with, just after its %.
std::string print_argument(const BuiltinCall& call, unsigned argument, std::string_view& format) {
    const std::string style = "%" + std::string(take_any_of(format, "-+ #.0123456789"));
    if (ir::take(format, "v")) take_any_of(format, "0123456789");
    const std::string_view length = take_any_of(format, "hlz");
    if (format.empty() || argument >= call.signature.arguments.size()) return "";
    const char conversion = format.front();
    format.remove_prefix(1);
    const auto is_one_of = [conversion](std::string_view conversions) {
        return conversions.find(conversion) != std::string_view::npos;
    };

    // As on a GPU, an argument of the wrong type prints nonsense.
    const Shape& shape = call.signature.arguments[argument];
    const unsigned bytes = std::min(shape.bytes, length == "hh"                     ? 1U
                                                 : length == "h"                    ? 2U
                                                 : length.empty() || length == "hl" ? 4U
                                                                                    : 8U);
    std::string text;
    for (unsigned component = 0; component < shape.components; ++component) {
        if (component != 0) text += ',';
        const auto whole = static_cast<long long>(
            load_integer(call.bytes(argument, component), bytes, !is_one_of("di")));
        if (is_one_of("diouxX")) text += printed(style + "ll" + conversion, whole);
        if (is_one_of("fFeEgGaA"))
            text +=
                printed(style + conversion, shape.is_float ? call.real(argument, component) : 0.0);
        if (conversion == 'c') text += printed(style + conversion, static_cast<int>(whole));
        if (conversion == 'p') text += printed(style + conversion, call.get<void*>(argument));
        if (conversion == 's' && shape.points_to_constant)
            text += printed(style + conversion, call.get<const char*>(argument));
    }
    return text;
}

}  // namespace

void run_printf(const BuiltinCall& call) {
    std::string_view format = call.get<const char*>(0);
    std::string text;
    for (unsigned argument = 1; !format.empty();) {
        if (ir::take(format, "%%")) {
            text += '%';
        } else if (ir::take(format, "%")) {
            text += print_argument(call, argument++, format);
        } else {
            text += format.front();
            format.remove_prefix(1);
        }
    }
    print_on_device(call.thread, call.caller, text);
    call.set_integer(0);
}

}  // namespace clsim
