#include "sim/opencl/host/transfers.hpp"

#include <sys/mman.h>

#include <cstring>

#include "sim/checks/refusals.hpp"
#include "sim/engine/queues.hpp"
#include "sim/opencl/host/guards.hpp"

namespace clsim {
namespace {

enum class Reason : std::uint8_t { Filling, Sending, Unmapped, Stale, Lent, LentAndFreed, Over };

struct Watch {
    Reason reason = Reason::Over;
    Range range;
    Backtrace since = {};
    Work work = 0;
    Message what = {};
    std::string expected = {};   ///< The bytes that must stay there; empty if not compared.
    std::string held_back = {};  ///< The bytes that arrive when the host waits.

    bool in_flight() const { return reason == Reason::Filling || reason == Reason::Sending; }
};

struct Watches {
    std::vector<Watch> list;
    std::vector<Guard> guards;
    std::vector<std::string> before_run;  ///< What the running transfer's ranges held.
};

std::vector<Watch>& watches() { return the<Watches>().list; }

char* bytes_at(const Range& range) { return reinterpret_cast<char*>(range.begin); }

void drop_ended_watches() {
    std::erase_if(watches(), [](const Watch& watch) { return watch.reason == Reason::Over; });
}

void report_touch(const Watch& watch, Message message, const Backtrace& where) {
    const findings::MistakeKey key{Kind::Unsynchronized, fingerprint(watch.since)};
    // After a call has failed, the program's waits may not have been done either.
    if (has_failed_call() || is_repeat(key)) return;
    const bool is_unmapped = watch.reason == Reason::Unmapped;
    message.fields.emplace_back("work", watch.what);
    publish(key, {Kind::Unsynchronized,
                  place_of(where).file.empty() ? watch.since : where,
                  message,
                  is_unmapped ? say::kUnmappedAdvice : say::kInUseAdvice,
                  {{watch.since,
                    is_unmapped ? say::kUnmappedHere : say::kQueuedHere({{"work", watch.what}})}}});
}

Message host_touch_message(const Watch& watch, unsigned forms) {
    switch (watch.reason) {
        case Reason::Filling: return say::kHostUsesUnfilled({}, forms);
        case Reason::Sending: return say::kHostUsesUnsent({}, forms);
        case Reason::Unmapped: return say::kHostUsesUnmapped({}, forms);
        default: return say::kHostReadsStale;
    }
}

/// Catches a change that no guard saw, then lets the data arrive.
void compare_and_deliver(Watch& watch) {
    if (watch.expected.empty()) return;
    if (std::memcmp(bytes_at(watch.range), watch.expected.data(), watch.range.size()) != 0) {
        report_touch(watch, host_touch_message(watch, findings::IfUnknown), {});
    } else if (!watch.held_back.empty()) {
        std::memcpy(bytes_at(watch.range), watch.held_back.data(), watch.range.size());
    }
    watch.expected.clear();
    watch.held_back.clear();
}

void reopen(const Watch& unmapped) {
    mprotect(bytes_at(unmapped.range), unmapped.range.size(), PROT_READ | PROT_WRITE);
}

void meet_transfer(Watch& watch, const Transfer& transfer, const Range& range) {
    const Message deed = (watch.in_flight() ? say::kCommandUsesInUse : say::kCommandUsesUnmapped)(
        {{"other", transfer.what}});
    if (watch.reason == Reason::Stale) watch.reason = Reason::Over;
    if (watch.reason == Reason::Unmapped) {
        reopen(watch);
        report_touch(watch, deed, transfer.queued_at);
        watch.reason = Reason::Over;
    }
    if (!watch.in_flight()) return;
    const bool ordered = work_order().ordered(watch.work, transfer.work);
    const bool both_send = watch.reason == Reason::Sending && !transfer.fills_host;
    // A new watch that is as strict, and lasts as long, takes this one's place.
    const bool replaced = ordered && range.holds(watch.range) && (transfer.fills_host || both_send);
    if (both_send && !replaced) return;
    compare_and_deliver(watch);
    if (!ordered) report_touch(watch, deed, transfer.queued_at);
    if (!ordered || replaced) watch.reason = Reason::Over;
}

void meet_host(Watch& watch, Touch touch, const Backtrace& where) {
    if (watch.reason == Reason::Unmapped) reopen(watch);
    if (watch.reason != Reason::Stale || touch == Touch::Read) {
        const bool frees = touch == Touch::Free && watch.in_flight();
        report_touch(watch,
                     frees ? say::kHostFreesInUse
                           : host_touch_message(watch, touch == Touch::Read ? findings::Always
                                                                            : findings::IfWrite),
                     where);
    }
    // The mistake is named; the right data spares the learner its effects.
    if (touch == Touch::Read) compare_and_deliver(watch);
    watch.reason = Reason::Over;
}

}  // namespace

void before_transfer(const Transfer& transfer) {
    std::vector<std::string>& before_run = the<Watches>().before_run;
    before_run.clear();
    for (const Range& range : transfer.ranges) {
        for (Watch& watch : watches()) {
            if (watch.range.overlaps(range)) meet_transfer(watch, transfer, range);
        }
        if (!transfer.blocking) before_run.emplace_back(bytes_at(range), range.size());
    }
    drop_ended_watches();
}

void after_transfer(const Transfer& transfer) {
    if (transfer.blocking) return;
    for (std::size_t index = 0; index < transfer.ranges.size(); ++index) {
        const Range& range = transfer.ranges[index];
        if (range.size() == 0 || is_constant_data(range.begin, range.size())) continue;
        Watch watch{transfer.fills_host ? Reason::Filling : Reason::Sending, range,
                    transfer.queued_at, transfer.work, transfer.what};
        watch.expected = std::move(the<Watches>().before_run[index]);
        // A later kernel reads a lent array, so what arrives there cannot be held back.
        bool lent = false;
        for (const Watch& other : watches()) {
            lent |= other.reason == Reason::Lent && other.range.overlaps(range);
        }
        if (lent) {
            watch.expected.clear();
        } else if (transfer.fills_host) {
            watch.held_back.assign(bytes_at(range), range.size());
            std::memcpy(bytes_at(range), watch.expected.data(), range.size());
        }
        watches().push_back(std::move(watch));
    }
}

void settle_transfers() {
    for (Watch& watch : watches()) {
        if (!watch.in_flight() || !work_order().host_knows_done(watch.work)) continue;
        compare_and_deliver(watch);
        watch.reason = Reason::Over;
    }
    drop_ended_watches();
}

void watch_unmapped(const Range& pages, const Backtrace& unmapped_at) {
    constexpr std::size_t kMostKept = 16;
    std::size_t kept = 0;
    for (std::size_t index = watches().size(); index-- > 0;) {
        Watch& watch = watches()[index];
        if (watch.range.overlaps(pages)) watch.reason = Reason::Over;
        if (watch.reason != Reason::Unmapped || ++kept < kMostKept) continue;
        munmap(bytes_at(watch.range), watch.range.size());
        watch.reason = Reason::Over;
    }
    drop_ended_watches();
    mprotect(bytes_at(pages), pages.size(), PROT_NONE);
    watches().push_back({Reason::Unmapped, pages, unmapped_at});
}

void watch_lent(const Range& array) {
    forget_lent(array);
    watches().push_back({Reason::Lent, array});
}

void watch_stale(const Range& written, const Backtrace& launched_at) {
    for (const Watch& watch : watches()) {
        if (watch.reason == Reason::Stale && watch.range.holds(written)) return;
    }
    watches().push_back({Reason::Stale, written, launched_at, 0, say::kKernel});
}

void forget_lent(const Range& array) {
    for (Watch& watch : watches()) {
        const bool about_lending = !watch.in_flight() && watch.reason != Reason::Unmapped;
        if (about_lending && array.overlaps(watch.range)) watch.reason = Reason::Over;
    }
    drop_ended_watches();
}

const Backtrace* where_lent_array_was_freed(const Range& array) {
    for (const Watch& watch : watches()) {
        if (watch.reason == Reason::LentAndFreed && watch.range.overlaps(array))
            return &watch.since;
    }
    return nullptr;
}

bool host_touches(const Range& range, Touch touch, const Backtrace& where) {
    bool watched = false;
    for (Watch& watch : watches()) {
        if (!watch.range.overlaps(range) || watch.reason == Reason::LentAndFreed) continue;
        if (watch.reason == Reason::Lent) {
            if (touch == Touch::Free) watch = {Reason::LentAndFreed, watch.range, where};
        } else if (watch.reason != Reason::Sending || touch != Touch::Read) {
            meet_host(watch, touch, where);
            watched = true;
        }
    }
    drop_ended_watches();
    return watched;
}

void guard_watched_memory() {
    std::vector<Guard>& wanted = the<Watches>().guards;
    wanted.clear();
    for (const Watch& watch : watches()) {
        if (watch.reason == Reason::Lent) wanted.push_back({watch.range, Forbid::Nothing});
        if (watch.reason == Reason::Sending) wanted.push_back({watch.range, Forbid::Writes});
        if (watch.reason == Reason::Filling || watch.reason == Reason::Stale) {
            wanted.push_back({watch.range, Forbid::Everything});
        }
    }
    raise_guards(wanted);
}

void report_unawaited_reads() {
    for (const Watch& watch : watches()) {
        if (watch.reason == Reason::Filling && !writer().has_errors())
            report_touch(watch, say::kEndsBeforeRead, {});
    }
}

}  // namespace clsim
