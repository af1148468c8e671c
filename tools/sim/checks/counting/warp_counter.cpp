#include "sim/checks/counting/warp_counter.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sim/checks/counting/tally.hpp"

namespace sim::counting {
namespace {

struct Step {
    enum Type : std::uint8_t { Enter, LoopBack, Memory };

    Site site;
    std::uint64_t address;
    unsigned depth;
    std::uint16_t size;
    Type type;
    std::uint8_t action;  ///< The space and the operation, packed to keep a step at 24 bytes.

    Space space() const { return Space(action >> 4); }
    Operation operation() const { return Operation(action & 15); }
    bool same_point(const Step& other) const { return site == other.site && depth == other.depth; }
    bool same_action(const Step& other) const {
        return size == other.size && action == other.action;
    }
};

struct Lane {
    /// The newest site in each call that is under way, which tells a jump back from a return.
    struct Call {
        unsigned depth;
        Site site;
    };

    /// A vector that the lane has used some parts of, in the access at path[step].
    struct OpenVector {
        std::size_t step;
        std::uint64_t address;
        std::uint32_t used_bytes;  ///< A bit for each.
    };

    std::vector<Step> path;
    std::vector<OpenVector> vectors;
    std::uint64_t loads = 0;
    std::vector<Call> calls;
    std::vector<Site> loading;  ///< Its global loads since it last stored, or read shared memory.

    /// Returns the site before this one in the same call, if there was one.
    std::optional<Site> move_to(Site site, unsigned depth) {
        while (!calls.empty() && calls.back().depth > depth) calls.pop_back();
        if (calls.empty() || calls.back().depth < depth) {
            calls.push_back({depth, site});
            return std::nullopt;
        }
        const Site previous = calls.back().site;
        calls.back().site = site;
        return previous;
    }

    /// Widens the access to an earlier part of the same vector, so that it holds this part too.
    /// Returns false if there is none: then `part` must be the next step of the path.
    bool joins_vector(const Step& part, std::uint32_t vector_size) {
        constexpr std::size_t kMostOpen = 8;
        const std::uint64_t offset = part.address % vector_size;
        const OpenVector fresh = {path.size(), part.address - offset,
                                  ((1U << part.size) - 1) << offset};
        const auto open = std::find_if(vectors.rbegin(), vectors.rend(), [&](const auto& vector) {
            return vector.address == fresh.address && path[vector.step].action == part.action;
        });
        if (open == vectors.rend() || (open->used_bytes & fresh.used_bytes) != 0) {
            if (vectors.size() == kMostOpen) vectors.erase(vectors.begin());
            vectors.push_back(fresh);
            return false;
        }
        open->used_bytes |= fresh.used_bytes;
        Step& whole = path[open->step];
        while (whole.address / whole.size != part.address / whole.size) whole.size *= 2;
        whole.address -= whole.address % whole.size;
        return true;
    }
};

struct Warp {
    Lane lanes[kWarpSize];
    Site last_site = 0;  ///< Kept over a barrier, as a branch may come right after one.
};

/// The lanes with the lowest turn go first.
struct Turn {
    unsigned shallowness;
    Site position;
    Site loop;  ///< 0, or for a jump back, a number that is smaller for an inner loop.

    bool operator==(const Turn&) const = default;
    bool operator<(const Turn& other) const {
        if (shallowness != other.shallowness) return shallowness < other.shallowness;
        return position != other.position ? position < other.position : loop < other.loop;
    }
};

}  // namespace

struct WarpCounter::State {
    /// Paths are replayed early beyond this many steps (200 MB), which can split some requests.
    static constexpr std::size_t kMostSteps = std::size_t{1} << 23;

    std::vector<Warp> warps;
    std::size_t steps = 0;
    std::uint64_t loading_blocks = 0;
    std::uint64_t most_loads = 0;
    bool block_has_loaded = false;
    std::unordered_map<Site, Site> loop_ends;  ///< For a loop's top, the last jump back to it.
    std::unordered_map<Site, Tally> tallies;
    std::unordered_map<Site, Site> ways_on;  ///< See way_on().
    std::function<void(const WarpRequest&)> listener;

    [[gnu::always_inline]] Lane& lane(unsigned thread) {
        const unsigned warp = thread / kWarpSize;
        if (warp >= warps.size()) warps.resize(warp + 1);
        if (++steps > kMostSteps) make_room(warps[warp]);
        return warps[warp].lanes[thread % kWarpSize];
    }

    [[gnu::noinline]] void make_room(Warp& running) {
        steps = 0;
        for (const Lane& lane : running.lanes) steps += lane.path.size();
        const bool running_too = steps > kMostSteps / 2;
        if (running_too) steps = 0;
        for (Warp& warp : warps) {
            if (&warp == &running && !running_too) continue;
            replay(warp, false);
            for (Lane& lane : warp.lanes) lane.path = std::vector<Step>();
        }
    }

    void count_early_loads(Lane& lane, Site site, const Access& access) {
        if (access.operation != Operation::Load) {
            lane.loading.clear();
        } else if (access.space == Space::Global) {
            lane.loading.push_back(site);
        } else if (access.space == Space::Shared) {
            for (const Site load : lane.loading) ++tallies[load].of[EarlyLoads];
            lane.loading.clear();
        }
    }

    Turn turn(const Step& step) {
        if (step.type != Step::LoopBack) return {~step.depth, step.site, 0};
        return {~step.depth, loop_ends[step.site], ~step.site};
    }

    void count_request(unsigned warp, const Step& step, const Request& request) {
        const std::uint64_t cost = tallies[step.site].add(step.space(), step.operation(), request);
        const bool loads = step.space() == Space::Global && step.operation() == Operation::Load;
        if (loads && !std::exchange(block_has_loaded, true)) ++loading_blocks;
        if (listener) listener({warp, step.site, step.space(), step.operation(), request, cost});
    }

    /// One pointer can lead lanes to different spaces; each space gets a request of its own.
    void count_accesses(unsigned warp, const Step* const* next, std::uint32_t group) {
        while (group != 0) {
            const Step& step = *next[std::countr_zero(group)];
            Request request;
            request.size = step.size;
            for_each_lane(group, [&](unsigned lane) {
                if (!next[lane]->same_action(step)) return;
                request.lanes |= 1U << lane;
                request.address[lane] = next[lane]->address;
            });
            if (step.size != 0) count_request(warp, step, request);
            group &= ~request.lanes;
        }
    }

    static bool agree(const Step* const* next, std::uint32_t group) {
        bool same = true;
        for_each_lane(group, [&](unsigned lane) {
            same &= next[lane]->same_point(*next[std::countr_zero(group)]);
        });
        return same;
    }

    void count_split(Site site, const Step* const* next, std::uint32_t lanes) {
        ++tallies[site].of[DivergentBranches];
        Site& way_on = ways_on[site];
        for_each_lane(lanes, [&](unsigned lane) {
            const Step& step = *next[lane];
            if (step.type == Step::Enter && (way_on == 0 || step.site < way_on)) way_on = step.site;
        });
    }

    /// The lanes that go next. `rest` gets the first turn of the others.
    std::uint32_t choose(const Step* const* next, std::uint32_t live, Turn& rest) {
        constexpr Turn kNever = {~0U, ~Site{0}, ~Site{0}};
        Turn first = rest = kNever;
        std::uint32_t group = 0;
        for_each_lane(live, [&](unsigned lane) {
            const Turn mine = turn(*next[lane]);
            if (mine < first) {
                rest = first;
                first = mine;
                group = 0;
            }
            if (mine == first) {
                group |= 1U << lane;
            } else if (mine < rest) {
                rest = mine;
            }
        });
        return group;
    }

    /// Unless the paths are `whole`, one that ends early was cut short and did not branch away.
    void replay(Warp& warp, bool whole) {
        const Step* next[kWarpSize];
        const Step* end[kWarpSize];
        std::uint32_t live = 0;
        for (unsigned lane = 0; lane < kWarpSize; ++lane) {
            next[lane] = warp.lanes[lane].path.data();
            end[lane] = next[lane] + warp.lanes[lane].path.size();
            if (next[lane] != end[lane]) live |= 1U << lane;
        }
        if (whole && !agree(next, live)) count_split(warp.last_site, next, live);
        while (live != 0) {
            Turn rest{};
            const std::uint32_t group = choose(next, live, rest);
            // The group runs on until it splits, or catches up with lanes that wait.
            for (bool together = true; together;) {
                const unsigned leader = std::countr_zero(group);
                warp.last_site = next[leader]->site;
                if (next[leader]->type == Step::Memory)
                    count_accesses(&warp - warps.data(), next, group);
                for_each_lane(group, [&](unsigned lane) {
                    if (++next[lane] == end[lane]) live &= ~(1U << lane);
                });
                const std::uint32_t going = group & live;
                const bool split = !agree(next, going) || (whole && going != 0 && going != group);
                if (split) count_split(warp.last_site, next, going);
                together = !split && going == group && turn(*next[leader]) < rest;
            }
        }
        for (Lane& lane : warp.lanes) {
            lane.path.clear();
            lane.vectors.clear();
        }
    }
};

WarpCounter::WarpCounter() : state_(new State) {}
WarpCounter::~WarpCounter() = default;

void WarpCounter::enter(unsigned thread, Site site, unsigned depth) {
    Lane& lane = state_->lane(thread);
    const std::optional<Site> previous = lane.move_to(site, depth);
    const bool back = previous && site <= *previous;
    if (back) {
        Site& loop_end = state_->loop_ends[site];
        loop_end = std::max(loop_end, *previous);
    }
    lane.path.push_back({site, 0, depth, 0, back ? Step::LoopBack : Step::Enter, 0});
}

void WarpCounter::access(unsigned thread, Site site, unsigned depth, const Access& access) {
    Lane& lane = state_->lane(thread);
    lane.move_to(site, depth);
    const auto size = static_cast<std::uint16_t>(std::clamp(access.size, 1U, 0x8000U));
    const auto action =
        static_cast<std::uint8_t>(unsigned(access.space) << 4 | unsigned(access.operation));
    const Step step = {site, access.address, depth, size, Step::Memory, action};
    if (access.operation == Operation::Atomic) lane.vectors.clear();  // no load moves over one
    if (access.vector_size > size && lane.joins_vector(step, access.vector_size)) return;
    state_->count_early_loads(lane, site, access);
    if (access.operation == Operation::Load && access.space <= Space::Shared)
        state_->most_loads = std::max(state_->most_loads, ++lane.loads);
    lane.path.push_back(step);
}

void WarpCounter::skip(unsigned thread, Site site, unsigned depth) {
    Lane& lane = state_->lane(thread);
    lane.move_to(site, depth);
    lane.path.push_back({site, 0, depth, 0, Step::Memory, 0});
}

void WarpCounter::flush() {
    for (Warp& warp : state_->warps) {
        state_->replay(warp, true);
        for (Lane& lane : warp.lanes) lane.calls.clear();
    }
    state_->steps = 0;
}

void WarpCounter::listen(std::function<void(const WarpRequest&)> listener) {
    state_->listener = std::move(listener);
}

void WarpCounter::end_block() {
    flush();
    state_->block_has_loaded = false;
    for (Warp& warp : state_->warps) {
        for (Lane& lane : warp.lanes) {
            lane.loading.clear();
            lane.loads = 0;
        }
    }
}

Site WarpCounter::way_on(Site site) const {
    const auto found = state_->ways_on.find(site);
    return found != state_->ways_on.end() ? found->second : 0;
}

std::uint64_t WarpCounter::loading_blocks() const { return state_->loading_blocks; }
std::uint64_t WarpCounter::most_loads() const { return state_->most_loads; }

std::map<Site, findings::Counts> WarpCounter::counts() const {
    std::map<Site, findings::Counts> counts;
    for (const auto& [site, tally] : state_->tallies) {
        for (unsigned counter = 0; counter < CounterCount; ++counter) {
            if (tally.of[counter] != 0) counts[site][kCounterNames[counter]] = tally.of[counter];
        }
    }
    return counts;
}

}  // namespace sim::counting
