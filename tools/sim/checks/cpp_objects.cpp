#include "sim/checks/cpp_objects.hpp"

#include <set>

#include "findings/sentences/causes.hpp"
#include "findings/sentences/thrust_and_cub.hpp"
#include "sim/checks/bounds.hpp"
#include "sim/checks/interleaving.hpp"
#include "sim/checks/library_code.hpp"
#include "sim/checks/names.hpp"
#include "sim/checks/shadow.hpp"
#include "support/symbolizer.hpp"

namespace sim {
namespace {

struct DeviceTables : std::set<Address> {};

bool has_kernel_written(const Region& region, Address address) {
    const std::size_t offset = address - region.base;
    const Chunk& chunk = region_uses[region].shadow.chunks[offset / Chunk::kBytes];
    return chunk.planes[LastWrite] != nullptr &&
           chunk.planes[LastWrite][offset % Chunk::kBytes >> chunk.shift()].block != 0;
}

}  // namespace

void note_device_table(Address table) {
    const InRuntime in_runtime;
    the<DeviceTables>().insert(table);
}

// A virtual call reads the table's address from the object, and then the function's from the table.
std::optional<Draft> virtual_call_mistake(const Access& access) {
    constexpr std::size_t kLongestTable = 4096;
    if (access.size != sizeof(Address)) return std::nullopt;
    for (const Habits::Read& read : habits[*access.thread].recent) {
        const Region* region = find_region(read.address);
        if (region == nullptr || region->freed || region->is_variable ||
            region->home == Home::Shared || read.address % sizeof(Address) != 0 ||
            !region->holds(read.address, sizeof(Address)))
            continue;
        const Address table = *reinterpret_cast<const Address*>(read.address);
        if (access.address - table >= kLongestTable || the<DeviceTables>().contains(table) ||
            has_kernel_written(*region, read.address))
            continue;
        const support::Symbol& symbol = support::symbol_at(table);
        if (!symbol.name.starts_with("_ZTV") || access.address >= symbol.start + symbol.size)
            continue;
        const Message object = element_name(access.thread->launch, *region, read.address);
        Draft draft =
            access_draft(Kind::WrongSpace, access, say::kHostMadeObject({{"element", object}}));
        draft.notes = {{region->allocated_at, say::kAllocatedHere}};
        return draft;
    }
    return std::nullopt;
}

Backtrace destructor_call(const Region& region) {
    const Backtrace& calls = region.freed_at;
    for (std::size_t outer = calls.size(); outer > 0; --outer) {
        const std::string& name = support::symbol_at(calls[outer - 1]).name;
        if (name.ends_with("D0Ev") || name.ends_with("D1Ev") || name.ends_with("D2Ev"))
            return {calls.begin() + static_cast<long>(outer), calls.end()};
    }
    return {};
}

void explain_free(Draft& draft, const Region& region) {
    draft.notes = {{region.freed_at, say::kFreedHere}};
    const Backtrace call = destructor_call(region);
    if (call.empty()) return;
    if (is_in_library(region.freed_at[region.freed_at.size() - call.size() - 1])) {
        draft.advice = say::kVectorFreedAdvice;
        return;
    }
    draft.notes.push_back({call, say::kDestructorCalledHere});
    draft.advice = say::kDestructorAdvice;
}

}  // namespace sim
