#include "sim/opencl/builtins/builtin.hpp"

#include <deque>

#include "sim/opencl/compiler/ir.hpp"

namespace clsim {
namespace {

/// Reads a length and a name of that length, as in "3min".
std::string_view take_mangled_name(std::string_view& text) {
    const auto length = static_cast<std::size_t>(std::max(ir::number_in(text), 0L));
    text.remove_prefix(std::min(text.find_first_not_of("0123456789"), text.size()));
    const std::string_view name = text.substr(0, length);
    text.remove_prefix(name.size());
    return name;
}

template <class Signed>
Wide load_as(const void* from, bool is_unsigned) {
    Signed value;
    std::memcpy(&value, from, sizeof value);
    return is_unsigned ? Wide{static_cast<std::make_unsigned_t<Signed>>(value)} : Wide{value};
}

}  // namespace

/// The intermediate code has no signs, and no types for pointers. The mangled name has both.
Signature read_signature(std::string_view symbol, Shape result, std::vector<Shape> arguments) {
    Signature signature{std::string(symbol), result, std::move(arguments)};
    if (!ir::take(symbol, "_Z")) return signature;
    signature.name = take_mangled_name(symbol);
    for (;;) {  // Past a pointer, its address space and its qualifiers.
        if (ir::take(symbol, "U")) {
            take_mangled_name(symbol);
        } else if (!ir::take(symbol, "P") && !ir::take(symbol, "V") && !ir::take(symbol, "K")) {
            break;
        }
    }
    signature.first.components = 1;
    if (ir::take(symbol, "Dv")) {
        signature.first.components = ir::number_in(symbol);
        symbol.remove_prefix(symbol.find('_') + 1);
    }
    const auto is_one_of = [&](std::string_view codes) { return symbol.find_first_of(codes) == 0; };
    signature.is_unsigned = is_one_of("htjm");
    signature.first.is_float = is_one_of("Dfd");
    signature.first.bytes = is_one_of("cah") ? 1 : is_one_of("stD") ? 2 : is_one_of("ijf") ? 4 : 8;
    return signature;
}

Wide load_integer(const void* from, unsigned bytes, bool is_unsigned) {
    switch (bytes) {
        case 1: return load_as<std::int8_t>(from, is_unsigned);
        case 2: return load_as<std::int16_t>(from, is_unsigned);
        case 4: return load_as<std::int32_t>(from, is_unsigned);
        default: return load_as<std::int64_t>(from, is_unsigned);
    }
}

void BuiltinCall::set_integer(Wide value, unsigned component) const {
    std::memcpy(values + component * signature.result.bytes, &value, signature.result.bytes);
}

void BuiltinCall::set_real(double value, unsigned component) const {
    if (!signature.result.is_float) return set_integer(static_cast<long>(value), component);
    const auto single = static_cast<float>(value);
    if (signature.result.bytes == sizeof single) {
        std::memcpy(values + component * sizeof single, &single, sizeof single);
    } else {
        std::memcpy(values + component * sizeof value, &value, sizeof value);
    }
}

char* BuiltinCall::memory(unsigned argument, std::size_t offset, std::size_t size,
                          AccessFlags flags, std::size_t alignment) const {
    if (signature.arguments[argument].points_to_constant) flags |= ByConstant;
    const Address address = get<Address>(argument) + offset;
    check_aligned_access({&thread, address, size, flags, caller}, alignment);
    return reinterpret_cast<char*>(address);
}

const Builtin* find_builtin(const Signature& signature) {
    BuiltinBody body = signature.name == "printf" ? run_printf : nullptr;
    for (const auto find :
         {find_work_item_function, find_integer_function, find_math_function, find_vector_function,
          find_conversion, find_memory_function, find_image_function}) {
        if (!body) body = find(signature);
    }
    return body ? &the<std::deque<Builtin>>().emplace_back(Builtin{signature, body}) : nullptr;
}

}  // namespace clsim
