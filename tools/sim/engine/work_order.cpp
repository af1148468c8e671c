#include "sim/engine/work_order.hpp"

#include <algorithm>
#include <map>

namespace sim {

struct WorkOrder::State {
    static constexpr Work kNever = UINT64_MAX;

    /// Work lies in chains, in each of which every piece comes after the one before. A chain mostly
    /// is a queue, but it goes on in another queue where it can, so that there are few of them.
    /// A clock has, for each other chain, its newest work that a piece comes after. It is sorted
    /// by chain. Work that the host has waited for is left out.
    using Clock = std::vector<Work>;

    struct Item {
        Queue queue = 0;
        WorkKind kind = WorkKind::Marker;
        Work chain = 0;     ///< Its first work.
        Work previous = 0;  ///< In its chain.
        std::shared_ptr<const Clock> after = std::make_shared<Clock>();
        bool ends_chain = true;
        Work known_done_at = kNever;  ///< The newest work there was when the host waited for this.
    };

    std::vector<Item> items = std::vector<Item>(1);  // Work is numbered from 1.
    std::map<Queue, Work> newest;
    Work all_done_up_to = 0;
    std::uint64_t host_waits = 0;

    bool done(Work work) const { return work == 0 || items[work].known_done_at != kNever; }

    template <class AnyClock>
    auto place_in(AnyClock& clock, Work chain) const {
        return std::partition_point(clock.begin(), clock.end(),
                                    [&](Work work) { return items[work].chain < chain; });
    }

    /// Whether `item` is sure to come after `earlier`, leaving the host's waits aside.
    bool follows(const Item& item, Work earlier) const {
        const Work chain = items[earlier].chain;
        const auto known = place_in(*item.after, chain);
        return chain == item.chain ||
               (known != item.after->end() && items[*known].chain == chain && *known >= earlier);
    }

    void note_after(Clock& clock, Work own_chain, Work earlier) const {
        const Work chain = items[earlier].chain;
        if (done(earlier) || chain == own_chain) return;
        const auto known = place_in(clock, chain);
        if (known != clock.end() && items[*known].chain == chain) {
            *known = std::max(*known, earlier);
        } else {
            clock.insert(known, earlier);
        }
    }

    void follow(Item& item, std::vector<Work> earlier) {
        std::erase_if(earlier, [this](Work work) { return done(work); });
        const auto end = std::ranges::find_if(earlier, [&](Work w) { return items[w].ends_chain; });
        if (end != earlier.end()) {
            items[*end].ends_chain = false;
            item.chain = items[*end].chain;
            item.previous = *end;
            item.after = items[*end].after;
        }
        std::erase_if(earlier, [&](Work work) { return follows(item, work); });
        if (earlier.empty()) return;
        Clock clock = *item.after;
        if (!clock.empty() && done(clock.front()))
            std::erase_if(clock, [this](Work work) { return done(work); });
        for (const Work work : earlier) {
            note_after(clock, item.chain, work);
            for (const Work before : *items[work].after) note_after(clock, item.chain, before);
        }
        item.after = std::make_shared<Clock>(std::move(clock));
    }

    /// Marks `work` and what is before it in its chain. Returns whether any was more than a marker.
    bool mark_done(Work work) {
        bool waited = false;
        for (; !done(work); work = items[work].previous) {
            items[work].known_done_at = items.size() - 1;
            waited |= items[work].kind != WorkKind::Marker;
        }
        return waited;
    }
};

WorkOrder::WorkOrder() : state_(new State) {}
WorkOrder::~WorkOrder() = default;

Work WorkOrder::enqueue(Queue queue, WorkKind kind, const std::vector<Work>& waits) {
    State::Item item{queue, kind, state_->items.size()};
    std::vector<Work> earlier = {last(queue)};
    earlier.insert(earlier.end(), waits.begin(), waits.end());
    state_->follow(item, std::move(earlier));
    state_->items.push_back(std::move(item));
    return state_->newest[queue] = state_->items.size() - 1;
}

Work WorkOrder::last(Queue queue) const {
    const auto newest = state_->newest.find(queue);
    return newest == state_->newest.end() ? 0 : newest->second;
}

Queue WorkOrder::queue_of(Work work) const { return state_->items[work].queue; }

void WorkOrder::host_waits_for(Work work) {
    if (state_->done(work)) return;
    bool waited = state_->mark_done(work);
    for (const Work earlier : *state_->items[work].after) waited |= state_->mark_done(earlier);
    if (waited) ++state_->host_waits;
}

void WorkOrder::host_waits_for_all() {
    bool waited = false;
    while (state_->all_done_up_to + 1 < state_->items.size()) {
        waited |= state_->mark_done(++state_->all_done_up_to);
    }
    if (waited) ++state_->host_waits;
}

bool WorkOrder::ordered(Work first, Work second) const {
    if (first == 0) return true;
    if (first >= second) return false;
    return state_->items[first].known_done_at < second ||
           state_->follows(state_->items[second], first);
}

bool WorkOrder::host_knows_done(Work work) const { return state_->done(work); }

findings::Counts WorkOrder::counts() const {
    const std::vector<State::Item>& items = state_->items;
    std::map<Queue, std::vector<Work>> kernels;  // Has an entry for each queue that did real work.
    std::vector<Work> copies;
    findings::Counts counts;
    for (Work work = 1; work < items.size(); ++work) {
        const WorkKind kind = items[work].kind;
        if (kind == WorkKind::Kernel) kernels[items[work].queue].push_back(work);
        if (kind != WorkKind::CopyToDevice && kind != WorkKind::CopyToHost) continue;
        kernels.try_emplace(items[work].queue);
        copies.push_back(work);
        ++counts[kind == WorkKind::CopyToDevice ? "copies_to_device" : "copies_to_host"];
    }
    // If a queue's nearest kernel on each side is ordered against the copy, all its kernels are.
    const auto can_overlap = [&](Work copy) {
        for (const auto& [queue, list] : kernels) {
            const auto later = std::upper_bound(list.begin(), list.end(), copy);
            if (later != list.end() && !ordered(copy, *later)) return true;
            if (later != list.begin() && !ordered(*(later - 1), copy)) return true;
        }
        return false;
    };
    counts["overlappable_copies"] = std::count_if(copies.begin(), copies.end(), can_overlap);
    counts["streams"] = kernels.size();
    counts["host_waits"] = state_->host_waits;
    return counts;
}

}  // namespace sim
