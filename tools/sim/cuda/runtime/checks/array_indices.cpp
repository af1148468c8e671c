// An index that is past a declared size, as the compiler's own check finds it. This is what catches
// tile[0][40] in a 32 by 32 tile, which stays inside the variable.
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <map>
#include <optional>

#include "sim/cuda/runtime/checks/access.hpp"
#include "sim/cuda/runtime/core/scheduler.hpp"
#include "sim/cuda/runtime/report/recording.hpp"
#include "sim/cuda/runtime/report/suspicions.hpp"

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
IndexedArray watched_array(const std::string& name, std::size_t size) {
    const auto fits = [&](const Variable& variable) {
        return variable.is_array && variable.element != 0 && name == variable.name &&
               (variable.row == 0 ? variable.size / variable.element % size == 0
                                  : variable.row == size ||
                                        variable.size / variable.element / variable.row == size);
    };
    for (const LocalVariable* local = current->locals; local != nullptr; local = local->outer) {
        if (fits(local->variable))
            return {name, local->variable.name, local->variable.element, true};
    }
    IndexedArray found{name};
    for (const Region* region : all_regions()) {
        if (!region->is_variable || !fits(region->variable)) continue;
        if (found.memory == nullptr || region->launch == running->serial) {
            found = {name, region, region->variable.element};
        }
    }
    return found;
}

/// The compiler gives no name, so it is taken from the line: the indexed word nearest the column,
/// and a watched array if there is one.
IndexedArray array_on_line(const findings::Place& place, unsigned column, std::size_t size) {
    const std::string line = findings::source_line_on_disk(place).value_or("");
    IndexedArray best;
    for (std::size_t end = 0; (end = line.find('[', end + 1)) != std::string::npos;) {
        std::size_t begin = end;
        while (begin > 0 && (std::isalnum(line[begin - 1] & 0x7f) != 0 || line[begin - 1] == '_')) {
            --begin;
        }
        if (begin == end) continue;
        const IndexedArray array = watched_array(line.substr(begin, end - begin), size);
        const bool watched = array.memory != nullptr;
        const bool is_better = watched == (best.memory != nullptr) ? begin < column : watched;
        if (best.name.empty() || is_better) best = array;
    }
    return best;
}

}  // namespace

void report_bad_index(const char* type, long index, unsigned column, Caller caller) {
    // An index this close stays in the array's margins, so the thread can go on.
    constexpr long margin_elements = 16;
    const InRuntime in_runtime;
    const char* dimensions = std::strchr(type, '[');
    const long size = dimensions == nullptr ? 0 : std::strtol(dimensions + 1, nullptr, 10);
    // A last member of one element is the old way to declare one of any length.
    if (size <= 1 && index >= 0 && current->locals == nullptr) return;
    const findings::MistakeKey key{Kind::OutOfBounds, caller.site};
    const bool is_new = !std::exchange(current->strayed, true) && !is_repeat(key);
    KnownArray& known = the<std::map<Site, KnownArray>>()[caller.site];
    if (std::exchange(known.launch, running->serial) != running->serial || is_new) {
        known.array =
            array_on_line(place_of(trace_from(*current, caller)), column, std::max(size, 1L));
    }
    const IndexedArray& array = known.array;
    if (!is_suspected(Suspicion::OutOfBounds, array.memory)) {
        suspect(Suspicion::OutOfBounds, array.memory, {});
    }
    if (running->recording) record_bad_index(array.memory);
    if (is_new) {
        publish(key, {Kind::OutOfBounds,
                      trace_from(*current, caller),
                      text("%s uses index %ld in %s, where only 0 to %ld exist",
                           thread_name(*current).c_str(), index,
                           array.name.empty() ? "an array" : array.name.c_str(), size - 1),
                      "A GPU may not notice, and use the next row or another variable. Check the "
                      "index against the size that the array is declared with.",
                      {},
                      launch_context(current->block)});
    }
    const bool is_near = index >= -margin_elements && index < size + margin_elements &&
                         array.element <= 16 && std::strchr(dimensions + 1, '[') == nullptr;
    if (array.memory == nullptr || (array.is_local && !is_near)) {
        drop_suspicions();
        stop_launch(cudaSuccess);
    }
}

}  // namespace cudasim
