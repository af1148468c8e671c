// The words for threads, launches and memory in findings.
#include "sim/cuda/runtime/report/reporting.hpp"

namespace cudasim {

std::string index_text(uint3 index, dim3 shape) {
    if (shape.z != 1) return text("(%u, %u, %u)", index.x, index.y, index.z);
    return shape.y != 1 ? text("(%u, %u)", index.x, index.y) : text("%u", index.x);
}

std::string launch_name(const char* kernel, dim3 grid, dim3 block) {
    return text("%s<<<%s, %s>>>", kernel, index_text(grid, grid).c_str(),
                index_text(block, block).c_str());
}

std::string launch_context(const Block* block) {
    const std::string launch =
        "in " + launch_name(running->kernel.name, running->grid, running->block);
    return block == nullptr ? launch
                            : launch + ", block " + index_text(block->index, running->grid);
}

std::string thread_name(const Thread& thread) {
    return "thread " + index_text(thread.index, running->block);
}

std::string element_name(const Variable& variable, long offset) {
    const auto element = static_cast<long>(variable.element);
    const auto row = static_cast<long>(variable.row);
    const bool inside = offset >= 0 && static_cast<std::size_t>(offset) < variable.size;
    if (element != 0 && !variable.is_array && inside) return variable.name;
    if (element == 0 || !variable.is_array) return text("byte %ld of %s", offset, variable.name);
    const long index = (offset < 0 ? offset - element + 1 : offset) / element;
    if (row == 0) return text("%s[%ld]", variable.name, index);
    return text("%s[%ld][%ld]", variable.name, index / row, index % row);
}

Variable known_as(const Region& region, Address address, Address& start) {
    Variable variable = region.variable;
    variable.name = region.name.empty() ? "the allocation" : region.name.c_str();
    variable.size = region.size;
    start = region.base;
    if (running == nullptr || region.is_variable) return variable;
    bool found = false;
    for (const Parameter& parameter : running->parameters) {
        if (find_region(parameter.pointer) != &region) continue;
        const bool is_closer = start > address
                                   ? parameter.pointer < start
                                   : parameter.pointer > start && parameter.pointer <= address;
        if (found && !is_closer) continue;
        found = true;
        start = parameter.pointer;
        variable = {
            parameter.name,     region.base + region.size - start, parameter.element, 0, true,
            parameter.is_struct};
    }
    return variable;
}

std::string element_name(const Region& region, Address address) {
    Address start = 0;
    const Variable variable = known_as(region, address, start);
    return element_name(variable, static_cast<long>(address - start));
}

std::string region_name(const Region& region) {
    return region.name.empty() ? "an allocation" : region.name;
}

const char* memory_name(const Region& region) {
    switch (region.home) {
        case Home::Array: return "a CUDA array";
        case Home::Symbol: return "a __device__ variable";
        case Home::Constant: return "a __constant__ variable";
        case Home::Shared: return "shared memory";
        case Home::Managed: return "managed memory";
        case Home::Pinned: return "pinned host memory";
        case Home::Registered: return "registered host memory";
        default: return "device memory";
    }
}

const char* verb_of(std::uint8_t flags) {
    if ((flags & Unhooked) != 0) return "touches";
    if ((flags & IsAtomic) != 0) return "atomically updates";
    return (flags & Writes) != 0 ? "writes" : "reads";
}

}  // namespace cudasim
