// Whose code is running. The compiler's hooks fire in all of it, and this tells them what to do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace cudasim {

using Address = std::uintptr_t;
/// An address inside an instruction. Programs are linked without PIE, so 32 bits are enough.
using Site = std::uint32_t;
/// The calls that led to a point, innermost first.
using Trace = std::vector<Address>;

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

/// As InRuntime, and also keeps the program's other host threads out.
class Exclusive {
public:
    Exclusive();
    Exclusive(const Exclusive&) = delete;
    ~Exclusive();

private:
    InRuntime in_runtime_;
};

/// The one object of a type. It is made on first use and never destroyed, because the program's
/// own static constructors and destructors may call the runtime.
template <class T>
T& the() {
    static T* const object = new T();
    return *object;
}

[[gnu::format(printf, 1, 2)]] std::string text(const char* format, ...);

}  // namespace cudasim
