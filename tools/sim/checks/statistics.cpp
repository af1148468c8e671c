#include "sim/checks/statistics.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include "sim/checks/counting/vector_parts.hpp"
#include "sim/checks/front_end.hpp"
#include "sim/checks/reporting.hpp"
#include "sim/engine/queues.hpp"
#include "sim/engine/slots.hpp"

namespace sim {
namespace {

using SiteCounts = std::map<Site, findings::Counts>;

struct Statistics {
    std::set<counting::WarpCounter*> counters;
    findings::Counts totals;
    SiteCounts at_sites;                     ///< What count_at() was told.
    std::vector<std::vector<Site>> set_ups;  ///< For each, the steps that led to it, latest first.
    std::unordered_map<Site, counting::VectorParts> vector_parts;
    std::set<std::tuple<Work, std::uint64_t, unsigned>> printers;  ///< Launch, block and thread.
};

constinit PerBlock<counting::WarpCounter> block_counters;
constinit Caller recent_steps[4] = {};
constinit unsigned steps_counted = 0;
constinit std::uint64_t barriers_counted = 0, shuffles_counted = 0;

SiteCounts counts_by_site() {
    SiteCounts sites = the<Statistics>().at_sites;
    for (const counting::WarpCounter* counter : the<Statistics>().counters) {
        for (const auto& [site, counts] : counter->counts())
            findings::add_counts(sites[site], counts);
    }
    for (const std::vector<Site>& steps : the<Statistics>().set_ups) {
        // The branch is counted at the last step or access before it.
        auto site = sites.upper_bound(steps.front());
        while (site != sites.begin() && (--site)->first >= steps.back()) {
            std::uint64_t& branches = site->second["divergent_branches"];
            if (branches == 0) continue;
            --branches;
            break;
        }
    }
    for (auto& [site, counts] : sites)
        std::erase_if(counts, [](const auto& count) { return count.second == 0; });
    return sites;
}

/// The last site that a warp shared may be lines above the branch that split it.
Site branch_after(Site site) {
    if (kFrontEnd.steps_at_branches) return site;
    // Each basic block starts with the call of its hook, which is no longer than this.
    constexpr Site kHookCall = 5;
    for (const counting::WarpCounter* counter : the<Statistics>().counters) {
        if (const Site way_on = counter->way_on(site)) return way_on - kHookCall;
    }
    return site;
}

/// The bytes of the vector that the access is a part of, or 0.
std::uint32_t vector_size_of(const Access& access) {
    if (access.size > 8 || (access.flags & (IsAtomic | IsVolatile | ByCopy | ByMatrix)) != 0)
        return 0;
    const auto [known, is_new] = the<Statistics>().vector_parts.try_emplace(access.caller.site);
    if (is_new) {
        const InRuntime in_runtime;
        const findings::Place place = place_of({access.caller.site});
        known->second = counting::vector_parts_on(findings::source_on_disk(place.file), place.line);
    }
    return access.writes() ? known->second.stored : known->second.loaded;
}

}  // namespace

void add_count(const char* name, std::uint64_t amount) {
    if (settings().stats) the<Statistics>().totals[name] += amount;
}

void begin_counting(const Block& block) {
    the<Statistics>().counters.insert(&block_counters.prepare(block));
}

void count_step(const Thread& thread, Caller caller) {
    recent_steps[++steps_counted % std::size(recent_steps)] = caller;
    block_counters[*thread.block].enter(thread.id, caller.site, depth_of(thread, caller));
}

void count_access(const Region& region, const Access& access) {
    if ((access.flags & ByTexture) != 0) return;
    const Thread& thread = *access.thread;
    block_counters[*thread.block].access(
        thread.id, access.caller.site, depth_of(thread, access.caller),
        {space_of(region, access.flags), operation_of(access.flags),
         static_cast<std::uint32_t>(access.size), access.address, vector_size_of(access)});
}

void count_skip(const Thread& thread, Caller caller) {
    block_counters[*thread.block].skip(thread.id, caller.site, depth_of(thread, caller));
}

void count_at(Site site, const char* name) { ++the<Statistics>().at_sites[site][name]; }

void count_texture_read(const Thread& thread, Caller caller) {
    block_counters[*thread.block].access(
        thread.id, caller.site, depth_of(thread, caller),
        {counting::Space::Texture, counting::Operation::Load, 4, 0});
}

void count_shuffle() { ++shuffles_counted; }

void count_print(const Thread& thread) {
    the<Statistics>().printers.emplace(thread.launch->work, thread.block->number, thread.id);
}

void count_barrier(const Block& block) {
    ++barriers_counted;
    block_counters[block].flush();
}

void end_counting(const Block& block) { block_counters[block].end_block(); }

void discount_set_up_branch(Site placed_at) {
    const Address frame = recent_steps[steps_counted % std::size(recent_steps)].frame;
    std::vector<Site> steps = {placed_at};
    for (const Caller& step : recent_steps) {
        if (step.frame == frame && step.site < placed_at) steps.push_back(step.site);
    }
    std::sort(steps.rbegin(), steps.rend());
    the<Statistics>().set_ups.push_back(std::move(steps));
}

void count_launch(const Launch& launch) {
    findings::Counts& totals = the<Statistics>().totals;
    const auto at_least = [&](const char* name, std::uint64_t value) {
        totals[name] = std::max(totals[name], value);
    };
    ++totals["launches"];
    totals["blocks"] += launch.grid.volume();
    totals["threads"] += launch.grid.volume() * launch.block_size;
    at_least("largest_block", launch.block_size);
    at_least("largest_grid", launch.grid.volume());
    at_least("dimensions", std::max(launch.grid.dimensions(), launch.block.dimensions()));
    at_least("static_shared_bytes", launch.static_shared_bytes);
    at_least("dynamic_shared_bytes", launch.dynamic_shared_bytes);
}

void write_counts() {
    if (!settings().stats) return;
    SiteCounts sites = counts_by_site();

    for (auto& [site, counts] : sites) {
        const findings::Place place = place_of({site});
        // The `if` inside std::min is one instruction on a GPU, and not the program's own.
        const auto branches = counts.extract("divergent_branches");
        if (branches && !place.file.empty()) {
            const findings::Place branch = place_of({branch_after(site)});
            writer().add_line_counts(branch.file.empty() ? place : branch,
                                     {{branches.key(), branches.mapped()}});
        }
        writer().add_line_counts(place, counts);
    }
    writer().add_totals(the<Statistics>().totals);
    std::uint64_t most_loads = 0;
    for (const counting::WarpCounter* counter : the<Statistics>().counters) {
        writer().add_totals({{"loading_blocks", counter->loading_blocks()}});
        most_loads = std::max(most_loads, counter->most_loads());
    }
    writer().add_totals(work_order().counts());
    writer().add_totals({{"barriers", barriers_counted},
                         {"shuffles", shuffles_counted},
                         {"most_loads", most_loads},
                         {"printing_threads", the<Statistics>().printers.size()},
                         {"pageable_copies", 0},
                         {"event_times", 0}});
}

}  // namespace sim
