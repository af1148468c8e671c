// Whose code is running. The compiler's hooks fire in all of it, and this tells them what to do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

namespace sim {

using Address = std::uintptr_t;
/// An address inside an instruction.
using Site = Address;
/// The calls that led to a point, innermost first.
using Backtrace = std::vector<Site>;

enum class Mode : std::uint8_t { Host, Device, Runtime };

[[gnu::tls_model("initial-exec")]] inline constinit thread_local Mode mode = Mode::Host;

/// Turns the hooks off while the simulator itself works.
class InRuntime {
public:
    [[gnu::always_inline]] InRuntime() : outer_(mode) { mode = Mode::Runtime; }
    InRuntime(const InRuntime&) = delete;
    [[gnu::always_inline]] ~InRuntime() { mode = outer_; }

private:
    Mode outer_;
};

/// The one object of a type. It is made on first use and never destroyed, because the program's
/// own static constructors and destructors may call the runtime.
template <class T>
T& the() {
    static T* const object = new T();
    return *object;
}

inline constinit std::recursive_mutex runtime_mutex;

/// As InRuntime, and also keeps the program's other host threads out.
class Exclusive {
    InRuntime in_runtime_;
    std::lock_guard<std::recursive_mutex> lock_{runtime_mutex};
};

}  // namespace sim
