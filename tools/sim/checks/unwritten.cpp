#include "sim/checks/unwritten.hpp"

#include <cstring>

#include "findings/sentences/memory.hpp"
#include "findings/sentences/thrust_and_cub.hpp"
#include "sim/checks/bounds.hpp"
#include "sim/checks/layouts.hpp"
#include "sim/checks/library_code.hpp"
#include "sim/checks/names.hpp"
#include "sim/checks/recording.hpp"
#include "sim/checks/refusals.hpp"
#include "sim/checks/sampling.hpp"
#include "sim/checks/suspicions.hpp"
#include "sim/engine/scheduler.hpp"

namespace sim {
namespace {

bool is_checking() { return settings().uninitialized && !results_are_spoiled; }

bool is_all(const Region& region, std::size_t begin, std::size_t end, bool written) {
    return end_of_run(region_uses[region].shadow, begin, end, written) == end;
}

/// Whether a run of unwritten bytes may be padding: in a pitched row, or in a struct whose other
/// members are written.
bool is_padding(const Region& region, std::size_t begin, std::size_t end) {
    if (region.pitch != 0 && begin % region.pitch >= region.row_bytes &&
        end - begin <= region.pitch - region.row_bytes) {
        return true;
    }
    const std::size_t element = region.variable.element;
    if (element == 0) return end - begin < 8 && region_uses[region].kernel_wrote;
    return region.variable.is_struct && (begin + element - 1) / element >= end / element;
}

/// Whether some bytes of pitched memory are written, as if its rows had no padding.
bool is_pitch_in_doubt(const Region& region, std::size_t offset) {
    return region.pitch > region.row_bytes && !is_all(region, 0, region.size, false) &&
           (offset % region.pitch >= region.row_bytes ||
            (is_all(region, 0, region.size / region.pitch * region.row_bytes, true) &&
             !region_uses[region].kernel_wrote));
}

Message unwritten_advice(const Region& region, std::size_t offset) {
    if (is_pitch_in_doubt(region, offset)) return pitch_advice(region);
    if (region.home == Home::Shared) return say::kUnwrittenSharedAdvice;
    const bool partly_copied = !region_uses[region].kernel_wrote &&
                               !is_all(region, 0, region.size, false) &&
                               region.home != Home::Managed;
    return partly_copied ? say::kPartlyCopiedAdvice : say::kUnwrittenAdvice;
}

/// `offset` is that of the first such byte.
void warn_never_written(const Region& region, std::size_t offset, Message message,
                        const Backtrace& where) {
    // A trace finds the element by these, as the kernel may have another name for the array.
    message.fields.emplace_back("region", region.number);
    message.fields.emplace_back("region_offset", offset);
    publish({.kind = Kind::Uninitialized,
             .backtrace = where,
             .message = message,
             .advice = region_uses[region].kernel_wrote ? say::kMissedElementsAdvice
                                                        : say::kNoKernelWroteAdvice,
             .severity = Severity::Warning});
}

}  // namespace

void check_unwritten(Region& region, const Access& access) {
    RegionUse& use = region_uses[region];
    const std::size_t offset = access.address - region.base;
    const std::size_t end = offset + access.size;
    if (region.home == Home::Managed && !is_poisoned(access.address, access.size)) {
        return set_written(use.shadow, offset, access.size, true);
    }
    // A skipped block may have been meant to write this, so what the kernel does with it says nothing.
    if (has_skipped_blocks && region.home != Home::Shared && !is_all(region, offset, end, true))
        stop_launch(*access.thread);
    if (!is_checking()) return;
    // The copy of a struct reads its padding too, and a wide load may reach past the data's end.
    const bool may_be_struct = region.variable.element == 0 || region.variable.is_struct;
    const bool by_members = use.kernel_wrote || use.launch_writes;
    const bool is_wide =
        access.size > 8 || (!may_be_struct && access.size > region.variable.element);
    const bool may_be_partial =
        (access.flags & ByMatrix) == 0 && (is_wide || (may_be_struct && by_members));
    if (may_be_partial && !is_all(region, offset, end, false)) return;
    if (is_all(region, offset, end, true) || is_speculative_read(region, access)) return;

    // Zeros keep the rest of the kernel from making a second mistake out of this one.
    if (region.home == Home::Managed ||
        (region.home == Home::Shared && is_all(region, offset, end, false))) {
        std::memset(reinterpret_cast<void*>(access.address), 0, access.size);
    }
    if (is_recording) record_mistake(Kind::Uninitialized, access);
    if (is_suspected(Suspicion::Unwritten, &region)) return;
    const Address first = region.base + end_of_run(use.shadow, offset, end, true);
    const Message element = element_name(access.thread->launch, region, first);
    Draft draft = access_draft(Kind::Uninitialized, access, say::kUnwritten({{"element", element}}),
                               unwritten_advice(region, offset));
    if (!region.is_variable) draft.notes = {{region.allocated_at, say::kAllocatedHere}};
    suspect(Suspicion::Unwritten, &region, std::move(draft));
}

void report_unwritten_local(const LocalVariable& local, const Access& access) {
    const InRuntime in_runtime;
    // The only struct that is watched and that CUB reads is its TempStorage.
    const bool is_storage =
        local.variable.is_struct && !local.variable.is_array && is_in_library(access.caller.site);
    if (!is_storage && is_speculative_read_of_local(access)) return;
    std::memset(reinterpret_cast<void*>(access.address), 0, access.size);
    if (!is_checking() || is_suspected(Suspicion::Unwritten, local.variable.name)) return;
    if (is_storage) {
        return suspect(Suspicion::Unwritten, local.variable.name,
                       access_draft(Kind::Uninitialized, access,
                                    say::kLocalTempStorage({{"name", local.variable.name}})));
    }
    const Message element =
        element_name(local.variable, static_cast<long>(access.address - local.start));
    const char* zero = local.variable.is_array ? "{0}" : "0";
    suspect(Suspicion::Unwritten, local.variable.name,
            access_draft(Kind::Uninitialized, access, say::kUnwrittenLocal({{"element", element}}),
                         say::kUnwrittenLocalAdvice({{"value", zero}})));
}

void mark_written(const Region& region, Address start, std::size_t bytes) {
    set_written(region_uses[region].shadow, start - region.base, bytes, true);
}

void copy_written(Region& to, Address into, const Region& from, Address out_of, std::size_t bytes) {
    const std::size_t start = out_of - from.base;
    bool written = true;
    for (std::size_t done = 0; done < bytes; written = !written) {
        const std::size_t run =
            end_of_run(region_uses[from].shadow, start + done, start + bytes, written) - start -
            done;
        set_written(region_uses[to].shadow, into - to.base + done, run, written);
        done += run;
    }
    region_uses[to].kernel_wrote |= region_uses[from].kernel_wrote;
    if (!to.is_variable && to.variable.element == 0) to.variable = from.variable;
}

std::optional<std::size_t> first_unwritten(const Region& region, const Rows& rows) {
    const Shadow& shadow = region_uses[region].shadow;
    for (std::size_t row = 0; row < rows.height && is_checking(); ++row) {
        const std::size_t end = rows.begin + row * rows.pitch + rows.width;
        for (std::size_t at = end - rows.width; (at = end_of_run(shadow, at, end, true)) < end;
             at = std::min(end, at + 4)) {
            if (region.home != Home::Managed || is_poisoned(region.base + at, 1)) return at;
        }
    }
    return std::nullopt;
}

void check_copied_out(const Region& region, const Rows& rows, const Message& call,
                      const Backtrace& where) {
    if (!is_checking() || writer().has_errors() || region.host_can_touch() ||
        region_uses[region].has_raced)
        return;
    const Shadow& shadow = region_uses[region].shadow;
    std::size_t first = 0;
    std::size_t missing = 0;
    for (std::size_t row = 0; row < rows.height; ++row) {
        const std::size_t end = rows.begin + row * rows.pitch + rows.width;
        for (std::size_t at = end - rows.width; (at = end_of_run(shadow, at, end, true)) < end;) {
            const std::size_t stop = end_of_run(shadow, at, end, false);
            if (!is_padding(region, at, stop)) {
                if (missing == 0) first = at;
                missing += stop - at;
            }
            at = stop;
        }
    }
    if (missing == 0 || blame_refused_call()) return;
    const std::size_t count = region.variable.element == 0 ? 0 : missing / region.variable.element;
    const Message message = (count == 0 ? say::kCopiesUnwritten : say::kCopiesUnwrittenElements)(
        {{"call", call},
         {"bytes", missing},
         {"count", count},
         {"more", std::max<std::size_t>(count, 1) - 1},
         {"element", element_name(nullptr, region, region.base + first)}});
    warn_never_written(region, first, message, where.empty() ? backtrace_here() : where);
}

void check_host_read(const Region& region, Address address, std::size_t size) {
    const std::size_t offset = address - region.base;
    if (!is_poisoned(address, size) || !is_all(region, offset, offset + size, false)) return;
    if (is_checking() && !writer().has_errors() && !blame_refused_call()) {
        warn_never_written(
            region, offset,
            say::kHostReadsUnwritten({{"element", element_name(nullptr, region, address)}}),
            backtrace_here());
    }
    for (Address word = region.base; word < region.base + region.size; word += 4) {
        if (is_poisoned(word, 4)) std::memset(reinterpret_cast<void*>(word), 0, 4);
    }
}

}  // namespace sim
