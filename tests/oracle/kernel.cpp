#include "tests/oracle/kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace oracle {
namespace {

const char* const prologue = R"(#include <cstdlib>
using Bytes1 = unsigned char;
using Bytes2 = unsigned short;
using Bytes4 = unsigned;
using Bytes8 = unsigned long long;
using Bytes16 = uint4;
__device__ void keep(const void*) {}
void launch(void (*kernel)(char*), int blocks, dim3 block, int shared_bytes, int global_bytes) {
    char* memory;
    cudaMalloc(&memory, global_bytes);
    cudaMemset(memory, 0, global_bytes);
    kernel<<<blocks, block, shared_bytes>>>(memory);
    cudaDeviceSynchronize();
    cudaFree(memory);
}
)";

std::string spell_access(const Step& step) {
    const std::string element = fmt::format("((Bytes{}*){})[{}]", step.size,
                                            step.shared ? "tile" : "memory", step.index.text);
    switch (step.action) {
        case Action::Load: return fmt::format("const auto value = {}; keep(&value);", element);
        case Action::Update: return element + " += 1;";
        case Action::Atomic: return fmt::format("atomicAdd(&{}, Bytes{}(1));", element, step.size);
        default:
            return element +
                   (step.size == 16 ? " = make_uint4(global, 1, 2, 3);" : " = global + 1;");
    }
}

std::string spell_start(const Kernel& kernel, std::size_t number) {
    return fmt::format(R"(__global__ void kernel{}(char* memory) {{
    {}__shared__ __align__(16) char tile[{}];
    const int block = blockIdx.x, thread = threadIdx.y * blockDim.x + threadIdx.x;
    const int global = block * {} + thread;
    for (int i = thread; i < {}; i += {}) tile[i] = 0;
    __syncthreads();
)",
                       number, kernel.dynamic_shared ? "extern " : "",
                       kernel.dynamic_shared ? "" : std::to_string(kernel.shared_bytes),
                       kernel.threads(), kernel.shared_bytes, kernel.threads());
}

}  // namespace

std::string spell(const Step& step) {
    if (step.action == Action::Barrier) return "__syncthreads();";
    if (step.action == Action::WarpBarrier) return "__syncwarp();";
    return fmt::format("for (int round = 0; round < {}; ++round) if ({}) {{ {} }}", step.rounds,
                       step.guard.text, spell_access(step));
}

Source spell(const std::vector<Kernel>& kernels) {
    Source source{prologue, {}};
    std::string launches;
    for (std::size_t number = 0; number < kernels.size(); ++number) {
        const Kernel& kernel = kernels[number];
        source.text += spell_start(kernel, number);
        source.first_lines.push_back(1 + int(std::ranges::count(source.text, '\n')));
        for (const Step& step : kernel.steps) source.text += "    " + spell(step) + "\n";
        source.text += "}\n";
        launches += fmt::format(
            "    if (number == {0}) launch(kernel{0}, {1}, dim3({2}, {3}), {4}, {5});\n", number,
            kernel.blocks, kernel.width, kernel.height,
            kernel.dynamic_shared ? kernel.shared_bytes : 0, kernel.global_bytes);
    }
    source.text +=
        "int main(int, char** arguments) {\n    const int number = atoi(arguments[1]);\n" +
        launches + "}\n";
    return source;
}

}  // namespace oracle
