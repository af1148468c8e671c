// What the rewriter turns variables into. Each becomes a reference to memory that the simulator
// places far from any other, so that an overrun cannot land in a neighbour.
#pragma once

#include "kernel.h"

namespace cudasim {

enum class Storage { Device, Constant, Managed, Shared, DynamicShared };

struct Variable {
    const char* name;
    size_t size;
    size_t element;  ///< The size of an innermost element.
    size_t row;      ///< The number of elements in a row of a 2D array, or 0.
    bool is_array;
    bool is_struct;
    Numbers numbers;
};

template <class T>
CUDASIM_PURE Variable describe(const char* name) {
    using Element = std::remove_cv_t<std::remove_all_extents_t<T>>;
    constexpr size_t row = std::rank<T>::value == 2 ? std::extent<T, 1>::value : 0;
    constexpr Numbers numbers = numbers_in<Element>;
    return {name,   SizeOf<T>::value,        SizeOf<Element>::value,
            row,    std::is_array<T>::value, may_have_padding<Element>,
            numbers};
}

void* place_variable(Storage storage, const Variable& variable, const void* initial);
/// All kernels have the one dynamic array, and each names it anew.
void name_dynamic_shared(const Variable& variable);

template <class T>
CUDASIM_PURE T& device_variable(Storage storage, const char* name, T& initial) {
    return *(T*)place_variable(storage, describe<T>(name), (const void*)&initial);
}

template <class T>
CUDASIM_PURE T& shared_variable(Storage storage, const char* name) {
    return *(T*)place_variable(storage, describe<T>(name), nullptr);
}

/// A thread's local variable that is being watched. Those of a thread form a stack.
struct LocalVariable {
    Variable variable;
    char* data;
    size_t margin;  ///< Unused bytes on each side.
    void* room[8];  ///< For the simulator's own use.
};

/// Returns false in host code, which is not watched.
bool enter_local(LocalVariable& local, const void* initial);
void leave_local(LocalVariable& local);

#ifdef CUDASIM_UNCHECKED
template <class T>
class Local {
public:
    Local(T& declared, const char* /*name*/, bool /*initialized*/) : value_(declared) {}
    T& value() { return value_; }

private:
    T& value_;
};
#else
template <class T>
class Local {
public:
    CUDASIM_PURE Local(T& declared, const char* name, bool initialized) : value_(&declared) {
        using Element = std::remove_all_extents_t<T>;
        if (!std::is_trivially_copyable<Element>::value || alignof(T) > 32) return;
        if (std::is_class<Element>::value && !std::is_trivial<Element>::value) initialized = true;
        local_ = {describe<T>(name), bytes_ + margin, margin, {}};
        watched_ = enter_local(local_, initialized ? (const void*)&declared : nullptr);
        if (watched_) value_ = (T*)local_.data;
    }
    Local(const Local&) = delete;
    CUDASIM_PURE ~Local() {
        if (watched_) leave_local(local_);
    }

    CUDASIM_PURE T& value() { return *value_; }

private:
    static constexpr size_t margin = std::is_array<T>::value ? 512 : 0;

    T* value_;
    bool watched_ = false;
    LocalVariable local_;
    alignas(32) char bytes_[margin + sizeof(T) + margin + 4];
};
#endif

void read_by_value(const void* address, size_t size);

/// g++ does not instrument the read of a struct that is passed by value, so this reports it.
template <class T>
CUDASIM_ACCESS constexpr T&& by_value(T&& value) {
#if !defined(__clang__) && !defined(CUDASIM_UNCHECKED)
    using Plain = std::remove_reference_t<T>;
    if constexpr (std::is_lvalue_reference<T>::value && std::is_class<Plain>::value &&
                  std::is_trivially_copyable<Plain>::value) {
        if (!__builtin_is_constant_evaluated()) read_by_value((const void*)&value, sizeof value);
    }
#endif
    return static_cast<T&&>(value);
}

}  // namespace cudasim
