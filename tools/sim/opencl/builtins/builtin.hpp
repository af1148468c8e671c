// The built-in functions of OpenCL C. Each is written once, for all its types and vector widths: a
// call leaves its arguments in memory, and its Signature says what they are.
#pragma once

#include <cstring>
#include <functional>

#include "sim/checks/bounds.hpp"
#include "sim/checks/locals.hpp"
#include "sim/opencl/front_end.hpp"

namespace clsim {

/// Holds any integer of OpenCL C, and the product of any two signed ones.
__extension__ using Wide = __int128;

/// The room for the result, which comes first, and for each argument.
constexpr std::size_t kValueBytes = 128;

struct Shape {
    bool is_float;
    unsigned bytes;  ///< Of one component.
    unsigned components;
    bool points_to_constant = false;

    /// Three components take the room of four.
    std::size_t padded_size() const {
        return std::size_t{bytes} * (components == 3 ? 4 : components);
    }
};

struct Signature {
    std::string name;
    Shape result;
    std::vector<Shape> arguments;
    Shape first = {};          ///< Of the first argument, or of what that points to.
    bool is_unsigned = false;  ///< Likewise.
};

Signature read_signature(std::string_view symbol, Shape result, std::vector<Shape> arguments);

Wide load_integer(const void* from, unsigned bytes, bool is_unsigned);

/// One call, by one thread. A scalar argument has the same value in all components.
struct BuiltinCall {
    const Signature& signature;
    Thread& thread;
    Caller caller;
    char* values;

    char* bytes(unsigned argument, unsigned component = 0) const {
        const Shape& shape = signature.arguments[argument];
        return values + (argument + 1) * kValueBytes +
               (shape.components == 1 ? 0 : component * shape.bytes);
    }
    template <class T>
    T get(unsigned argument, unsigned component = 0) const {
        T value;
        std::memcpy(&value, bytes(argument, component),
                    sizeof(T));  // NOLINT(bugprone-sizeof-expression)
        return value;
    }
    Wide integer(unsigned argument, unsigned component, bool is_unsigned) const {
        return load_integer(bytes(argument, component), signature.arguments[argument].bytes,
                            is_unsigned);
    }
    /// Signed or not as the first argument is.
    Wide integer(unsigned argument, unsigned component = 0) const {
        return integer(argument, component, signature.is_unsigned);
    }
    /// Also for an int, such as the exponent of pown.
    double real(unsigned argument, unsigned component = 0) const {
        const Shape& shape = signature.arguments[argument];
        if (!shape.is_float) return get<int>(argument, component);
        return shape.bytes == 4 ? get<float>(argument, component)
                                : get<double>(argument, component);
    }

    void set_integer(Wide value, unsigned component = 0) const;
    /// Rounds to the result's type.
    void set_real(double value, unsigned component = 0) const;

    /// Checks an access through a pointer that is an argument, and returns its address.
    char* memory(unsigned argument, std::size_t offset, std::size_t size, AccessFlags flags,
                 std::size_t alignment) const;
};

using BuiltinBody = std::function<void(const BuiltinCall&)>;

struct Builtin {
    Signature signature;
    BuiltinBody run;
};

/// Null if the function is not modelled. The result lasts as long as the program.
const Builtin* find_builtin(const Signature& signature);

// Each gives nothing for a function that is not in its group.
BuiltinBody find_work_item_function(const Signature& signature);
BuiltinBody find_integer_function(const Signature& signature);
BuiltinBody find_math_function(const Signature& signature);
BuiltinBody find_vector_function(const Signature& signature);
BuiltinBody find_conversion(const Signature& signature);
BuiltinBody find_memory_function(const Signature& signature);
BuiltinBody find_image_function(const Signature& signature);
void run_printf(const BuiltinCall& call);

template <class Function>
struct Named {
    std::string_view name;
    Function function;
};

/// The function of that name in a table, or null.
template <class Function, std::size_t size>
Function function_named(std::string_view name, const Named<Function> (&table)[size]) {
    for (const Named<Function>& entry : table) {
        if (entry.name == name) return entry.function;
    }
    return nullptr;
}

/// For an access of any kind by a kernel, whose address should be a multiple of `alignment`.
[[gnu::always_inline]] inline void check_aligned_access(const Access& access,
                                                        std::size_t alignment) {
    constexpr Address kNearNull = 1 << 20;
    if ((access.address & (alignment - 1)) != 0) check_alignment(access, alignment);
    // String literals and the initial values of arrays stay in the kernel's library.
    const bool is_literal = (access.flags & ByConstant) != 0 && !in_arena(access.address) &&
                            access.address >= kNearNull;
    if (!is_literal) check_kernel_access(access);
}

}  // namespace clsim
