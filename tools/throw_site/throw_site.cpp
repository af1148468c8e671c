// Gives an OpenCL error its file and line. cl::Error carries neither, and portable C++17 cannot
// find them, so on Linux the build links this into OpenCL lessons, with --wrap=__cxa_throw.
#include <typeinfo>

#include "support/symbolizer.hpp"

namespace workbook {
extern std::string (*locate_opencl_error)();
}

namespace {

thread_local std::vector<support::CodeAddress> thrown_at;

std::string innermost_own_line() {
    for (const support::CodeAddress address : thrown_at) {
        for (const auto& [file, line, column] : support::source_positions(address)) {
            return file + ":" + std::to_string(line);
        }
    }
    return "";
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
extern "C" [[noreturn]] void __real___cxa_throw(void* object, std::type_info* type,
                                                void (*destroy)(void*));

extern "C" [[noreturn]] void __wrap___cxa_throw(void* object, std::type_info* type,
                                                void (*destroy)(void*)) {
    thrown_at = support::current_backtrace();
    thrown_at.erase(thrown_at.begin());  // This function's own line.
    workbook::locate_opencl_error = innermost_own_line;
    __real___cxa_throw(object, type, destroy);
}
// NOLINTEND(bugprone-reserved-identifier)
