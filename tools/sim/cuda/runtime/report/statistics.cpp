#include "sim/cuda/runtime/report/statistics.hpp"

#include <algorithm>

#include "findings/warp_counter.hpp"
#include "sim/cuda/runtime/core/timeline.hpp"
#include "sim/cuda/runtime/report/reporting.hpp"

namespace cudasim {
namespace {

struct Statistics {
    std::vector<findings::WarpCounter*> counters;
    findings::Counts totals;
    std::vector<std::vector<Site>> set_ups;  ///< For each, the steps that led to it, latest first.
};

using SiteCounts = std::map<findings::Site, findings::Counts>;

SiteCounts counts_by_site() {
    SiteCounts sites;
    for (const findings::WarpCounter* counter : the<Statistics>().counters) {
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
    constexpr Site hook_call = 5;  // bytes, with which each basic block starts
    for (const findings::WarpCounter* counter : the<Statistics>().counters) {
        if (const Site way_on = counter->way_on(site)) return way_on - hook_call;
    }
    return site;
}

}  // namespace

findings::WarpCounter* new_warp_counter() {
    return the<Statistics>().counters.emplace_back(new findings::WarpCounter);
}

void discount_set_up_branch(Site placed_at) {
    constexpr Site longest_set_up = 512;
    std::vector<Site> steps = {placed_at};
    for (const Site step : recent_steps) {
        if (placed_at - step < longest_set_up) steps.push_back(step);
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
    totals["blocks"] += launch.block_count();
    totals["threads"] += launch.block_count() * launch.block_size;
    at_least("largest_block", launch.block_size);
    at_least("largest_grid", launch.block_count());
    at_least("dimensions", launch.grid.z > 1 || launch.block.z > 1   ? 3
                           : launch.grid.y > 1 || launch.block.y > 1 ? 2
                                                                     : 1);
    at_least("static_shared_bytes", launch.static_shared_bytes);
    at_least("dynamic_shared_bytes", launch.dynamic_shared_bytes);
}

void write_counts() {
    if (!settings().stats) return;
    SiteCounts sites = counts_by_site();
    Trace addresses;
    for (const auto& [site, counts] : sites)
        addresses.insert(addresses.end(), {site, branch_after(site)});
    prepare_places(addresses);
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
    for (const findings::WarpCounter* counter : the<Statistics>().counters)
        writer().add_totals({{"loading_blocks", counter->loading_blocks()}});
    writer().add_totals(work_order().counts());
    writer().add_totals({{"barriers", launch_totals.barriers},
                         {"shuffles", launch_totals.shuffles},
                         {"pageable_copies", launch_totals.pageable_copies},
                         {"event_times", launch_totals.event_times}});
}

}  // namespace cudasim
