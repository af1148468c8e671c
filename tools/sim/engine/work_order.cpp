#include "sim/engine/work_order.hpp"

#include <algorithm>
#include <map>

namespace sim {

struct WorkOrder::State {
    static constexpr Work kNever = UINT64_MAX;

    struct Item {
        Queue queue = 0;
        WorkKind kind = WorkKind::Marker;
        Work previous = 0;  ///< In its queue.
        /// A vector clock: for each other queue, its newest work that this comes after. Work that
        /// the host has waited for is left out, so that clocks stay short.
        std::vector<Work> after = {};
        Work known_done_at = kNever;  ///< The newest work there was when the host waited for this.
    };

    std::vector<Item> items = std::vector<Item>(1);  // Work is numbered from 1.
    std::map<Queue, Work> newest;
    Work all_done_up_to = 0;
    std::uint64_t host_waits = 0;

    bool done(Work work) const { return work == 0 || items[work].known_done_at != kNever; }

    void note_after(Item& item, Work earlier) const {
        if (done(earlier) || items[earlier].queue == item.queue) return;
        for (Work& known : item.after) {
            if (items[known].queue != items[earlier].queue) continue;
            known = std::max(known, earlier);
            return;
        }
        item.after.push_back(earlier);
    }

    void follow(Item& item, Work earlier) const {
        if (done(earlier)) return;
        note_after(item, earlier);
        for (const Work work : items[earlier].after) note_after(item, work);
    }

    /// Marks `work` and what is before it in its queue. Returns whether any was more than a marker.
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
    State::Item item{queue, kind, last(queue)};
    state_->follow(item, item.previous);
    for (const Work wait : waits) state_->follow(item, wait);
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
    for (const Work earlier : state_->items[work].after) waited |= state_->mark_done(earlier);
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
    const State::Item& earlier = state_->items[first];
    const State::Item& later = state_->items[second];
    if (earlier.queue == later.queue || earlier.known_done_at < second) return true;
    for (const Work work : later.after) {
        if (state_->items[work].queue == earlier.queue) return work >= first;
    }
    return false;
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
