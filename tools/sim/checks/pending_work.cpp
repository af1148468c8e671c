#include "sim/checks/pending_work.hpp"

#include <algorithm>
#include <bit>

#include "sim/engine/queues.hpp"

namespace sim {

void PendingWork::add(Work work) {
    while (!is_empty() && is_before(newest_last_.back(), work)) newest_last_.pop_back();
    newest_last_.push_back(work);
}

bool PendingWork::forget_finished() {
    while (!is_empty() && work_order().host_knows_done(newest_last_.back()))
        newest_last_.pop_back();
    return is_empty();
}

bool PendingWork::may_overlap(Work work, Work ignored) const {
    constexpr std::size_t kMostLookedAt = 64;
    for (std::size_t back = 1; back <= newest_last_.size(); ++back) {
        const Work other = newest_last_[newest_last_.size() - back];
        if (other <= ignored) return false;
        if (back > kMostLookedAt || !is_before(other, work)) return true;
    }
    return false;
}

void PendingCopies::add(CopyUse use) {
    ByStart& copies = by_length_[static_cast<int>(std::bit_width(use.rows.end() - use.rows.begin))];
    // A loop that never waits would otherwise keep every turn's copy.
    for (auto [old, last] = copies.equal_range(use.rows.begin); old != last;) {
        const CopyUse& copy = old->second;
        const bool is_replaced = copy.rows.end() == use.rows.end() &&
                                 copy.rows.width == use.rows.width && copy.writes == use.writes &&
                                 is_before(copy.work, use.work);
        old = is_replaced ? copies.erase(old) : std::next(old);
    }
    work_.add(use.work);
    const std::size_t begin = use.rows.begin;
    copies.emplace(begin, std::move(use));
}

void PendingCopies::forget_finished() {
    if (work_.forget_finished()) by_length_.clear();
}

std::vector<const CopyUse*> PendingCopies::beside(Work work, std::size_t begin, std::size_t end) {
    std::vector<const CopyUse*> found;
    for (auto& [bits, copies] : by_length_) {
        auto next = copies.lower_bound(begin - std::min(begin, std::size_t{1} << bits));
        while (next != copies.end() && next->first < end) {
            const CopyUse& copy = next->second;
            if (copy.rows.end() > begin && !is_before(copy.work, work)) found.push_back(&copy);
            next = work_order().host_knows_done(copy.work) ? copies.erase(next) : std::next(next);
        }
    }
    std::ranges::stable_sort(found, {}, &CopyUse::work);
    return found;
}

}  // namespace sim
