// What the host must know of a kernel: its parameters, and how to start it.
#pragma once

#include <array>

#include "sim/opencl/compiler/variables.hpp"

namespace clsim {

struct KernelParameter {
    enum Kind { Value, Buffer, Local, Image, Sampler };
    Kind kind;
    const char* name;
    std::string type;  ///< As the source spells it.
    std::string qualifiers, access;
    int space;
    std::size_t size;    ///< Of its value.
    std::size_t offset;  ///< Among the values that `run` is given.
    bool is_integer;
    /// What a pointer points to.
    std::size_t element = 0;
    bool is_struct = false;
    NumberType numbers = {};     ///< Also of a value.
    std::size_t plain_size = 0;  ///< Of an element or a value: see Parameter::plain_element.
};

struct KernelCode {
    const char* name;
    std::vector<KernelParameter> parameters = {};
    std::size_t values_size = 0;
    std::size_t local_bytes = 0;                    ///< Of the arrays that it declares.
    std::array<std::size_t, 3> required_size = {};  ///< From reqd_work_group_size, or zeros.
    /// Its closure is a pointer to the values of the arguments.
    ThreadFunction run = nullptr;
    ThreadFunction run_unchecked = nullptr;  ///< Only under WORKBOOK_SAMPLE.
};

/// Each value's offset is a multiple of this, which suits the widest vector.
constexpr std::size_t kValueAlignment = 128;

KernelCode describe_kernel(const ir::Unit& unit, const ir::Function& function,
                           const Symbols& symbols);

/// The text of a function called `symbol`, for KernelCode::run.
std::string kernel_starter(const ir::Unit& unit, const ir::Function& function,
                           const KernelCode& kernel, const std::string& symbol);

}  // namespace clsim
