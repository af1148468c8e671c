#include "sim/checks/library_code.hpp"

#include <algorithm>
#include <array>

#include "findings/sentences/cuda.hpp"
#include "findings/sentences/memory.hpp"
#include "findings/sentences/thrust_and_cub.hpp"
#include "support/strings.hpp"
#include "support/symbolizer.hpp"

namespace sim {
namespace {

/// Whole tiles go through CUB's algorithms, also where only a part is valid. These few read only
/// what they were told is valid, so that a block which is too small shows.
bool reads_exactly(Site site) {
    const std::string& name = support::symbol_at(site).name;
    return support::contains(name, "11BlockReduceI") ||
           support::contains(name, "18BlockScanWarpScansI");
}

/// Whether the program's innermost line in the backtrace is a call of the library.
bool is_inside_call(const Backtrace& backtrace) {
    for (const Site site : backtrace) {
        if (place_of({site}).line != 0) return false;
        if (is_in_library(site)) return true;
    }
    return false;
}

}  // namespace

bool is_in_library(Site site) {
    const std::string& name = support::symbol_at(site).name;
    return std::ranges::any_of(std::array{"_ZN3cub", "_ZNK3cub", "_ZN6thrust", "_ZNK6thrust"},
                               [&](const char* start) { return name.starts_with(start); });
}

bool is_speculative_read(const Region& region, const Access& access) {
    // A block that looks back reads an earlier block's status and its sums at once.
    if (region.home != Home::Shared)
        return library_call != nullptr && (access.flags & IsVolatile) != 0;
    return library_call != nullptr || is_speculative_read_of_local(access);
}

bool is_speculative_read_of_local(const Access& access) {
    return is_in_library(access.caller.site) &&
           std::ranges::none_of(backtrace_of(*access.thread, access.caller), reads_exactly);
}

void blame_the_call(Draft& draft) {
    if (library_call != nullptr && draft.backtrace != *library_call)
        draft.backtrace.insert(draft.backtrace.end(), library_call->begin(), library_call->end());
    if (!is_inside_call(draft.backtrace)) return;
    if (draft.kind == Kind::OutOfBounds) draft.advice = say::kLibraryRangeAdvice;
    if (draft.kind == Kind::Barrier) draft.advice = say::kLibraryTogetherAdvice;
    if (draft.advice.source == &say::kHostUsesDeviceAdvice)
        draft.advice = say::kLibraryPolicyAdvice;
    if (draft.advice.source == &say::kUnwrittenSharedAdvice)
        draft.advice = say::kLibraryBlockSizeAdvice;
}

}  // namespace sim
