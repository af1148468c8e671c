#include "sim/cuda/runtime/checks/unwritten.hpp"

#include <cstring>

#include "sim/cuda/runtime/api/call.hpp"
#include "sim/cuda/runtime/checks/access.hpp"
#include "sim/cuda/runtime/report/recording.hpp"
#include "sim/cuda/runtime/report/suspicions.hpp"

namespace cudasim {
namespace {

bool is_checking() { return settings().uninitialized && !results_are_spoiled; }

bool is_all(const Region& region, std::size_t begin, std::size_t end, bool written) {
    return end_of_run(region.shadow, begin, end, written) == end;
}

/// Whether a run of unwritten bytes may be padding: in a pitched row, or in a struct whose other
/// members are written.
bool is_padding(const Region& region, std::size_t begin, std::size_t end) {
    if (region.pitch != 0 && begin % region.pitch >= region.row_bytes &&
        end - begin <= region.pitch - region.row_bytes) {
        return true;
    }
    const std::size_t element = region.variable.element;
    if (element == 0) return end - begin < 8 && region.kernel_wrote;
    return region.variable.is_struct && (begin + element - 1) / element >= end / element;
}

const char* unwritten_advice(const Region& region) {
    if (region.home == Home::Shared) {
        return "Shared memory does not start at zero: it holds whatever an earlier block left. "
               "Write every element that will be read, then call __syncthreads().";
    }
    const bool partly_copied = !region.kernel_wrote && !is_all(region, 0, region.size, false) &&
                               region.home != Home::Managed;
    return partly_copied ? "Only part of this memory was filled. Check that the copy's size is in "
                           "bytes: the count times sizeof the element."
                         : "New memory does not start at zero, though on a GPU it often looks so. "
                           "Fill it first: with a copy, with cudaMemset, or in a kernel.";
}

Draft never_written(const Region& region, const std::string& message) {
    Draft draft{Kind::Uninitialized, trace_here(), message,
                "Usually the kernel missed some elements: check that the grid covers them all "
                "(round the number of blocks up), and that no two threads take the same index."};
    if (!region.kernel_wrote)
        draft.advice = "No kernel has written to it. Is this the right pointer?";
    draft.severity = Severity::Warning;
    return draft;
}

}  // namespace

void check_unwritten(Region& region, const Access& access) {
    const std::size_t offset = access.address - region.base;
    const std::size_t end = offset + access.size;
    if (region.home == Home::Managed && !is_poisoned(access.address, access.size)) {
        return set_written(region.shadow, offset, access.size, true);
    }
    if (!is_checking()) return;
    // The copy of a struct reads its padding too, and a wide load may reach past the data's end.
    const bool may_be_struct = region.variable.element == 0 || region.variable.is_struct;
    const bool by_members = region.kernel_wrote || region.launch_writes;
    const bool is_wide =
        access.size > 8 || (!may_be_struct && access.size > region.variable.element);
    if ((is_wide || (may_be_struct && by_members)) && !is_all(region, offset, end, false)) return;
    if (is_all(region, offset, end, true)) return;
    // Zeros keep the rest of the kernel from making a second mistake out of this one.
    if (region.home == Home::Managed ||
        (region.home == Home::Shared && is_all(region, offset, end, false))) {
        std::memset(reinterpret_cast<void*>(access.address), 0, access.size);
    }
    if (running->recording) record_mistake(Kind::Uninitialized, *current, access);
    if (is_suspected(Suspicion::Unwritten, &region)) return;
    Draft draft{Kind::Uninitialized,
                trace_from(*current, access.caller),
                text("%s %s %s, which nothing has written", thread_name(*current).c_str(),
                     verb_of(access.flags), element_name(region, access.address).c_str()),
                unwritten_advice(region),
                {},
                launch_context(current->block)};
    if (!region.is_variable) draft.notes = {{region.allocated_at, "allocated here"}};
    suspect(Suspicion::Unwritten, &region, std::move(draft));
}

void report_unwritten_local(const LocalVariable& local, const Access& access) {
    const InRuntime in_runtime;
    std::memset(reinterpret_cast<void*>(access.address), 0, access.size);
    if (!is_checking() || is_suspected(Suspicion::Unwritten, local.variable.name)) return;
    const auto offset = static_cast<long>(access.address - reinterpret_cast<Address>(local.data));
    suspect(
        Suspicion::Unwritten, local.variable.name,
        {Kind::Uninitialized,
         trace_from(*current, access.caller),
         text("%s reads %s before giving it a value", thread_name(*current).c_str(),
              element_name(local.variable, offset).c_str()),
         text("A local variable does not start at zero. Declare it with a value, such as `= %s`.",
              local.variable.is_array ? "{}" : "0"),
         {},
         launch_context(current->block)});
}

void check_copied_out(const Region& region, const Rows& rows, const char* call) {
    if (!is_checking() || writer().has_errors() || region.host_can_touch()) return;
    std::size_t first = 0;
    std::size_t missing = 0;
    for (std::size_t row = 0; row < rows.height; ++row) {
        const std::size_t end = rows.begin + row * rows.pitch + rows.width;
        for (std::size_t at = end - rows.width;
             (at = end_of_run(region.shadow, at, end, true)) < end;) {
            const std::size_t stop = end_of_run(region.shadow, at, end, false);
            if (!is_padding(region, at, stop)) {
                if (missing == 0) first = at;
                missing += stop - at;
            }
            at = stop;
        }
    }
    if (missing == 0 || blame_refused_call()) return;
    publish(never_written(
        region, text("%s copies %zu bytes that nothing has written, starting at %s", call, missing,
                     element_name(region, region.base + first).c_str())));
}

void check_host_read(const Region& region, Address address, std::size_t size) {
    const std::size_t offset = address - region.base;
    if (!is_poisoned(address, size) || !is_all(region, offset, offset + size, false)) return;
    if (is_checking() && !writer().has_errors() && !blame_refused_call()) {
        publish(never_written(region, text("the host reads %s, which nothing has written",
                                           element_name(region, address).c_str())));
    }
    for (Address word = region.base; word < region.base + region.size; word += 4) {
        if (is_poisoned(word, 4)) std::memset(reinterpret_cast<void*>(word), 0, 4);
    }
}

}  // namespace cudasim
