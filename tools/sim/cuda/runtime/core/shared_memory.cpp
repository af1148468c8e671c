#include "sim/cuda/runtime/core/shared_memory.hpp"

#include <cstring>

#include "sim/cuda/runtime/core/limits.hpp"

namespace cudasim {

Region& dynamic_shared_region() {
    static Region* const region = [] {
        Region* made = allocate_region(Home::Shared, limits::shared_per_block_opt_in);
        release_shadow(made->shadow);
        return made;
    }();
    return *region;
}

void claim_shared_memory(Block& block, Region& region) {
    region.owner = block.serial;
    if (region.shadow.written == nullptr) region.shadow = make_shadow(region.size);
    set_written(region.shadow, 0, region.size, false);
}

void park_shared_memory(Block& block) {
    for (Region* region : running->touched) {
        if (region->home != Home::Shared || region->owner != block.serial) continue;
        const auto* bytes = reinterpret_cast<const char*>(region->base);
        block.parked.push_back({region, {bytes, bytes + region->size}, region->shadow});
        region->shadow = {};
        region->owner = 0;
    }
}

void restore_shared_memory(Block& block) {
    for (const ParkedMemory& parked : block.parked) {
        Region& region = *parked.region;
        release_shadow(region.shadow);
        region.shadow = parked.shadow;
        region.owner = block.serial;
        std::memcpy(reinterpret_cast<void*>(region.base), parked.bytes.data(), region.size);
    }
    block.parked.clear();
}

void drop_parked_memory(Block& block) {
    for (ParkedMemory& parked : block.parked) release_shadow(parked.shadow);
    block.parked.clear();
}

}  // namespace cudasim
