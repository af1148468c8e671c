#include "sim/checks/refusals.hpp"

namespace sim {
namespace {

struct Refusal {
    Draft draft;
    bool was_seen;
};

std::vector<Refusal>& refusals() { return the<std::vector<Refusal>>(); }
constinit bool a_call_is_blamed = false;

}  // namespace

void hold_refusal(Draft draft, bool was_seen) {
    constexpr std::size_t kMostKept = 64;
    if (refusals().size() < kMostKept) refusals().push_back({std::move(draft), was_seen});
}

void mark_refusals_seen() {
    for (Refusal& refusal : refusals()) refusal.was_seen = true;
}

void forgive_seen_refusals() {
    std::erase_if(refusals(), [](const Refusal& refusal) { return refusal.was_seen; });
}

void settle_refusals(bool program_succeeded) {
    for (const Refusal& refusal : refusals()) {
        if (refusal.was_seen && (program_succeeded || &refusal != &refusals().back())) continue;
        publish(refusal.draft);
        blame_failed_call();
    }
    refusals().clear();
}

bool blame_refused_call() {
    if (!refusals().empty()) {
        publish(refusals().back().draft);
        refusals().pop_back();
        blame_failed_call();
    }
    return a_call_is_blamed;
}

void blame_failed_call() { results_are_spoiled = a_call_is_blamed = true; }
bool has_failed_call() { return a_call_is_blamed; }

}  // namespace sim
