// Mistakes whose array or type only the line of source shows: an index past a declared size, as the
// compiler's own check finds it, and a misaligned copy of a vector.
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <map>
#include <optional>
#include <set>

#include "findings/sentences/thrust_and_cub.hpp"
#include "sim/checks/bounds.hpp"
#include "sim/checks/names.hpp"
#include "sim/checks/shadow.hpp"
#include "sim/checks/suspicions.hpp"
#include "sim/cuda/runtime/hooks/accesses.hpp"
#include "sim/engine/scheduler.hpp"

namespace cudasim {
namespace {

struct IndexedArray {
    std::string name;
    const void* memory = nullptr;  ///< As suspicions know it. Null if the array is not watched.
    std::size_t element = 0;
    bool is_local = false;
};

/// Finding an array reads the source file, which is too slow to do for each access of each thread.
struct KnownArray {
    std::optional<std::uint32_t> launch;
    IndexedArray array;
};

/// Looks the name up among the watched arrays that have a dimension of `size`.
IndexedArray watched_array(const Thread& thread, const std::string& name, std::size_t size) {
    const auto fits = [&](const sim::Variable& variable) {
        return variable.is_array && variable.element != 0 && name == variable.name &&
               (variable.row == 0 ? variable.size / variable.element % size == 0
                                  : variable.row == size ||
                                        variable.size / variable.element / variable.row == size);
    };
    for (const sim::LocalVariable* local = newest_local[thread]; local != nullptr;
         local = local->outer) {
        if (fits(local->variable))
            return {name, local->variable.name, local->variable.element, true};
    }
    IndexedArray found{name};
    for (const Region* region : all_regions()) {
        if (!region->is_variable || !fits(region->variable)) continue;
        if (found.memory == nullptr || region_uses[*region].launch == thread.launch->serial) {
            found = {name, region, region->variable.element};
        }
    }
    return found;
}

/// The compiler gives no name, so it is taken from the line: the indexed word nearest the column,
/// and a watched array if there is one.
IndexedArray array_on_line(const Thread& thread, const findings::Place& place, unsigned column,
                           std::size_t size) {
    const std::string line = findings::source_line_on_disk(place).value_or("");
    IndexedArray best;
    for (std::size_t end = 0; (end = line.find('[', end + 1)) != std::string::npos;) {
        std::size_t begin = end;
        while (begin > 0 && (std::isalnum(line[begin - 1] & 0x7f) != 0 || line[begin - 1] == '_')) {
            --begin;
        }
        if (begin == end) continue;
        const IndexedArray array = watched_array(thread, line.substr(begin, end - begin), size);
        const bool watched = array.memory != nullptr;
        const bool is_better = watched == (best.memory != nullptr) ? begin < column : watched;
        if (best.name.empty() || is_better) best = array;
    }
    return best;
}

}  // namespace

void check_array_index(Thread& thread, Caller caller, const char* type, long index,
                       unsigned column) {
    // An index this close stays in the array's margins, so the thread can go on.
    constexpr long kMarginElements = 16;
    const InRuntime in_runtime;
    const char* dimensions = std::strchr(type, '[');
    const long size = dimensions == nullptr ? 0 : std::strtol(dimensions + 1, nullptr, 10);
    // A last member of one element is the old way to declare one of any length.
    if (size <= 1 && index >= 0 && newest_local[thread] == nullptr) return;
    KnownArray& known = the<std::map<Site, KnownArray>>()[caller.site];
    if (std::exchange(known.launch, thread.launch->serial) != thread.launch->serial) {
        known.array = array_on_line(thread, place_of(backtrace_of(thread, caller)), column,
                                    std::max(size, 1L));
    }
    const IndexedArray& array = known.array;
    report_bad_index({&thread, 0, 0, 0, caller}, array.memory, array.name, index, size);
    const bool is_near = index >= -kMarginElements && index < size + kMarginElements &&
                         array.element <= 16 && std::strchr(dimensions + 1, '[') == nullptr;
    if (array.memory == nullptr || (array.is_local && !is_near)) {
        settle_suspicions(*thread.launch, Settle::Block);
        drop_suspicions();
        stop_launch(thread);
    }
}

void report_library_index(Thread& thread, Caller caller, long index, long length) {
    const InRuntime in_runtime;
    drop_suspicions();
    publish(
        thread_draft(Kind::OutOfBounds, thread, caller,
                     say::kLibraryIndex(
                         {{"thread", thread_name(thread)}, {"index", index}, {"length", length}})));
    stop_launch(thread);
}

void check_copied_vector(const Access& access) {
    const InRuntime in_runtime;
    static std::set<Site>& innocent = *new std::set<Site>;
    if (!innocent.insert(access.caller.site).second) return;
    const std::string line =
        findings::source_line_on_disk(place_of({access.caller.site})).value_or("");
    const auto has = [&](const char* word) { return line.find(word) != std::string::npos; };
    const bool is_vector = access.size == 16 ? has("float4") || has("int4") || has("double2")
                                             : has("float2") || has("int2");
    if (!is_vector || has("memcpy") || has("memmove")) return;
    innocent.erase(access.caller.site);
    check_alignment(access, access.size);
}

}  // namespace cudasim
