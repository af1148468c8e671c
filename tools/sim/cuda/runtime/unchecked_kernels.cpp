#include "sim/cuda/runtime/unchecked_kernels.hpp"

namespace cudasim {

struct KernelCopies {
    sim::ThreadFunction checked, unchecked;
};

// The linker's marks around the table. Both are null if there is none.
[[gnu::weak]] extern const KernelCopies kernels_begin[] asm("__start_cudasim_kernels");
[[gnu::weak]] extern const KernelCopies kernels_end[] asm("__stop_cudasim_kernels");

sim::ThreadFunction unchecked_copy_of(sim::ThreadFunction checked) {
    for (const KernelCopies* kernel = kernels_begin; kernel != kernels_end; ++kernel) {
        if (kernel->checked == checked) return kernel->unchecked;
    }
    return nullptr;
}

}  // namespace cudasim
