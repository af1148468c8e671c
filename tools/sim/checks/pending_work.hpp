// Work that later work may have to wait for, kept so that a long queue costs no more for each use.
#pragma once

#include <map>

#include "sim/checks/queued_work.hpp"

namespace sim {

/// Stands for a set of work. Work that is sure to end before later work in the set is left out.
class PendingWork {
public:
    void add(Work work);
    /// Returns whether the host has now waited for all of it.
    bool forget_finished();
    bool is_empty() const { return newest_last_.empty(); }
    /// Whether any that is newer than `ignored` may not be over when `work` runs. It may say yes
    /// in error, but never no.
    bool may_overlap(Work work, Work ignored = 0) const;

private:
    std::vector<Work> newest_last_;
};

/// The copies that have used a region, by the bytes that they used.
class PendingCopies {
public:
    void add(CopyUse use);
    void forget_finished();
    const PendingWork& work() const { return work_; }
    /// Those that may touch the bytes from `begin` to `end` while `work` runs, oldest first.
    std::vector<const CopyUse*> beside(Work work, std::size_t begin, std::size_t end);

private:
    using ByStart = std::multimap<std::size_t, CopyUse>;

    /// By the power of two that their length is below, which says how far back to search.
    std::map<int, ByStart> by_length_;
    PendingWork work_;
};

}  // namespace sim
