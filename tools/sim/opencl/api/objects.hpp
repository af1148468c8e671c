// What all OpenCL objects share. None is ever deleted, so that a released one is still recognized.
#pragma once

#include <functional>

#include "sim/opencl/front_end.hpp"

namespace clsim {

/// In the order that a leak is best shown.
enum class ObjectType : std::uint8_t { Memory, Sampler, Kernel, Program, Event, Queue, Context };

/// The OpenCL loader finds this through the first word of every handle.
const cl_icd_dispatch* dispatch_table();

struct Object {
    const cl_icd_dispatch* dispatch = dispatch_table();
    ObjectType type{};
    cl_context context = nullptr;
    int references = 1;     ///< The program's own.
    bool borrowed = false;  ///< Released, but since then handed out by a query.
    Backtrace since;        ///< Where it was created or, once released, where that was.
    std::vector<std::function<void()>> destructor_callbacks;

    /// The last one added goes first.
    void run_destructor_callbacks();
};

void register_object(Object& object);
/// Null unless the handle is, or was, an object of that type.
Object* find_object(const void* handle, ObjectType type);

struct TypeFacts {
    const findings::Template& noun;
    const char* release;
    cl_int invalid;
};
const TypeFacts& facts_of(ObjectType type);

void report_leaks();

}  // namespace clsim

// NOLINTBEGIN(bugprone-reserved-identifier): OpenCL's headers choose these names.
struct _cl_context : clsim::Object {
    static constexpr auto kType = clsim::ObjectType::Context;
    std::vector<cl_context_properties> properties;
};
// NOLINTEND(bugprone-reserved-identifier)
