// Programs and their kernels.
#pragma once

#include "sim/opencl/api/call.hpp"
#include "sim/opencl/compiler/compiler.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): OpenCL's headers choose these names.
struct _cl_program : clsim::Object {
    static constexpr auto kType = clsim::ObjectType::Program;
    std::string given_text;
    clsim::SourceMap* source = nullptr;  ///< Null if it was made from a binary, or by linking.
    support::Strings codes;  ///< The intermediate code of each source. This is its binary.
    cl_program_binary_type binary_type = CL_PROGRAM_BINARY_TYPE_NONE;
    cl_build_status build_status = CL_BUILD_NONE;
    std::string options, log;
    std::vector<clsim::KernelCode> kernels;
    int live_kernels = 0;
};

struct _cl_kernel : clsim::Object {
    static constexpr auto kType = clsim::ObjectType::Kernel;
    struct Argument {
        bool is_set = false;
        cl_mem memory = nullptr;
        std::size_t local_bytes = 0;
        std::string value = {};  ///< For anything but memory.
    };
    cl_program program = nullptr;
    clsim::KernelCode code{};
    std::vector<Argument> arguments;

    /// Such as "argument 0 (in) of add".
    findings::Message role_of(std::size_t index) const;
    std::size_t local_bytes() const;
};
// NOLINTEND(bugprone-reserved-identifier)

namespace clsim {

/// Fails the call unless the program has been built.
const std::vector<KernelCode>& built_kernels(Call& call, cl_program program);
/// With semicolons between.
std::string kernel_names(const std::vector<KernelCode>& kernels);

}  // namespace clsim
