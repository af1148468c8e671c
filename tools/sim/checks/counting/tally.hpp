// The counts of one point in the code, and what a request adds to them.
#pragma once

#include "sim/checks/counting/request_cost.hpp"
#include "sim/checks/counting/warp_counter.hpp"

namespace sim::counting {

// Each store count is one after its load count.
enum Counter : std::uint8_t {
    GlobalLoads,
    GlobalStores,
    GlobalLoadRequests,
    GlobalStoreRequests,
    GlobalLoadTransactions,
    GlobalStoreTransactions,
    SharedLoads,
    SharedStores,
    SharedLoadRequests,
    SharedStoreRequests,
    BankConflicts,
    ConstantLoads,
    ConstantReplays,
    TextureLoads,
    GlobalAtomics,
    SharedAtomics,
    DivergentBranches,
    EarlyLoads,
    CounterCount,
};

inline constexpr const char* kCounterNames[CounterCount] = {
    "global_loads",
    "global_stores",
    "global_load_requests",
    "global_store_requests",
    "global_load_transactions",
    "global_store_transactions",
    "shared_loads",
    "shared_stores",
    "shared_load_requests",
    "shared_store_requests",
    "bank_conflicts",
    "constant_loads",
    "constant_replays",
    "texture_loads",
    "global_atomics",
    "shared_atomics",
    "divergent_branches",
    "early_loads",
};

struct Tally {
    std::uint64_t of[CounterCount] = {};

    /// Returns the request's cost, as WarpRequest has it.
    std::uint64_t add(Space space, Operation operation, const Request& request) {
        std::uint64_t cost = 0;
        const unsigned lanes = std::popcount(request.lanes);
        const unsigned store = operation == Operation::Store ? 1 : 0;
        if (operation == Operation::Atomic) {
            const bool shared = space == Space::Shared;
            of[shared ? SharedAtomics : GlobalAtomics] += lanes;
            if (shared) of[BankConflicts] += bank_conflicts(request, false);
        } else if (space == Space::Global) {
            of[GlobalLoads + store] += lanes;
            of[GlobalLoadRequests + store] += 1;
            of[GlobalLoadTransactions + store] += cost = sectors(request);
        } else if (space == Space::Shared) {
            of[SharedLoads + store] += lanes;
            of[SharedLoadRequests + store] += 1;
            of[BankConflicts] += cost = bank_conflicts(request, store == 0);
        } else if (space == Space::Constant) {
            of[ConstantLoads] += lanes;
            of[ConstantReplays] += cost = constant_replays(request);
        } else {
            of[TextureLoads] += lanes;
        }
        return cost;
    }
};

}  // namespace sim::counting
