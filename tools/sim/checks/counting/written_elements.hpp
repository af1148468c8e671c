// Which elements of an array a launch writes, for the recorder.
#pragma once

#include <cstdint>
#include <vector>

namespace sim::counting {

class WrittenElements {
public:
    struct Gaps {
        struct Run {
            std::uint64_t first, end;
        };

        std::vector<Run> runs;       ///< The first few.
        std::uint64_t elements = 0;  ///< In all of them.
    };

    /// Elements from `first` up to `end` are written, as far as the array has them.
    void write(std::uint64_t first, std::uint64_t end, std::uint64_t length, bool is_atomic) {
        written_.resize(length);
        has_store_ |= !is_atomic;
        for (std::uint64_t at = first; at < end && at < length; ++at) written_[at] = true;
    }

    /// There are none without a plain store: the bins of a histogram need not all be used.
    Gaps gaps(std::size_t most_runs) const {
        Gaps found;
        for (std::uint64_t at = 0; has_store_ && at < written_.size(); ++at) {
            const std::uint64_t first = at;
            while (at < written_.size() && !written_[at]) ++at;
            found.elements += at - first;
            if (at != first && found.runs.size() < most_runs) found.runs.push_back({first, at});
        }
        return found;
    }

private:
    std::vector<bool> written_;  ///< Empty until the first write.
    bool has_store_ = false;
};

}  // namespace sim::counting
