#include "sim/engine/shared_memory.hpp"

#include <cstring>

#include "sim/engine/events.hpp"

namespace sim {

void park_shared_memory(Block& block) {
    for (Region* region : block.launch->touched) {
        if (region->home != Home::Shared || region->owner != block.serial) continue;
        const auto* bytes = reinterpret_cast<const char*>(region->base);
        block.parked.push_back({region, {bytes, bytes + region->size}});
        region->owner = 0;
        events::shared_memory_parked(block, *region);
    }
}

void restore_shared_memory(Block& block) {
    for (const auto& [region, bytes] : block.parked) {
        std::memcpy(reinterpret_cast<void*>(region->base), bytes.data(), bytes.size());
        region->owner = block.serial;
        events::shared_memory_restored(block, *region);
    }
    block.parked.clear();
}

}  // namespace sim
