#include "sim/cuda/runtime/library_launch.hpp"

#include <cstdlib>
#include <map>

#include "sim/checks/reporting.hpp"
#include "sim/engine/slots.hpp"
#include "support/symbolizer.hpp"

namespace cudasim {
namespace {

/// A mangled name starts with its parts, each after its length. Template arguments come later.
std::string qualified_name(const std::string& mangled) {
    std::string name;
    const char* at = mangled.c_str() + std::min(mangled.find_first_of("123456789"), mangled.size());
    char* digits_end = nullptr;
    while (const std::size_t length = std::strtoul(at, &digits_end, 10)) {
        const std::string part = std::string(digits_end).substr(0, length);
        // The libraries hide their version in an inline namespace.
        if (!part.ends_with("_NS")) name += (name.empty() ? "" : "::") + part;
        at = digits_end + part.size();
    }
    return name;
}

}  // namespace

const char* library_function(const sim::Backtrace& backtrace) {
    sim::Site called = 0;
    for (const sim::Site site : backtrace) {
        if (sim::place_of({site}).line != 0) break;
        called = site;
    }
    std::string& name = sim::the<std::map<sim::Site, std::string>>()[called];
    if (name.empty()) name = qualified_name(support::symbol_at(called).name);
    return name.c_str();
}

}  // namespace cudasim
