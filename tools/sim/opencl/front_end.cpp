// The program's start and end, and its faults.
#include "sim/checks/front_end.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <utility>

#include "sim/checks/crashes.hpp"
#include "sim/checks/device_output.hpp"
#include "sim/checks/host_clock.hpp"
#include "sim/opencl/api/maps.hpp"
#include "sim/opencl/api/objects.hpp"
#include "sim/opencl/compiler/source_map.hpp"
#include "sim/opencl/host/guards.hpp"
#include "sim/opencl/host/inside.hpp"
#include "sim/opencl/host/transfers.hpp"

namespace clsim {
namespace {

/// Returns whether the fault was a guard's.
bool explain_host_fault(Address address, void* context) {
    if (let_through(address, context)) return true;
    const Inside inside;
    const Range byte = {address, address + 1};
    const Backtrace where = backtrace_of_signal(context);
    // Where the processor does not tell that it was a write, a read is tried first.
    if (!fault_was_write(context) && host_touches(byte, Touch::Read, where)) return true;
    if (host_touches(byte, Touch::Write, where)) return true;
    // Another thread may have ended the watch meanwhile; then a second try works.
    static Address tried = 0;
    return std::exchange(tried, address) != address;
}

void report_loose_ends(bool is_orderly) {
    lift_guards();
    raise_guards({});
    flush_device_output(true);
    if (!is_orderly || results_are_spoiled || writer().has_errors()) return;
    report_unawaited_reads();
    if (writer().has_errors()) return;
    report_early_reading();
    report_leaks();
    report_live_mappings();
}

/// Keeps this library out of the programs that the checked one starts, clang among them.
void leave_preload_list() {
    const char* preloaded = std::getenv("LD_PRELOAD");
    const char* platform = std::getenv("OCL_ICD_VENDORS");
    if (preloaded == nullptr || platform == nullptr) return;
    const std::string_view list = preloaded;
    if (list.substr(0, list.find(':')) != platform) return;
    setenv("LD_PRELOAD", std::string(list.substr(std::string_view(platform).size())).c_str(), 1);
}

[[gnu::constructor]] void on_program_start() {
    if (std::getenv("WORKBOOK_EXEC") == nullptr ||
        dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD) != nullptr)
        start_watching();
}

}  // namespace

void start_watching() {
    if (std::exchange(is_watching, true)) return;
    leave_preload_list();
    watch_for_the_end();
}

}  // namespace clsim

constinit const sim::FrontEnd sim::kFrontEnd = {.api = findings::Api::OpenCl,
                                                .volatile_is_a_signal = false,
                                                .blames_the_launch = true,
                                                .steps_at_branches = true,
                                                .place_of = clsim::real_place,
                                                .explain_fault = clsim::explain_host_fault,
                                                .program_ends = clsim::report_loose_ends};
