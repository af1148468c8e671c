// What the rewriter turns kernels and launches into.
//
//     add<<<grid, block>>>(a, n)    becomes    (cudasim::Configuration(grid, block), add(a, n))
//
// so the compiler picks the overload, deduces and converts as for any call. The kernel's body
// becomes a closure over its parameters, and each thread runs a copy of that.
#pragma once

#include <type_traits>
#include <utility>

#include "builtin.h"
#include "runtime_api.h"

namespace cudasim {

/// The part between <<< and >>>. It waits for the next kernel that is called.
struct Configuration {
    Configuration(dim3 grid_size, dim3 block_size = 1, size_t dynamic_shared_bytes = 0,
                  cudaStream_t in_stream = nullptr);
    Configuration(const Configuration&) = delete;
    ~Configuration();

    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    Configuration* outer;     ///< A launch's arguments may launch kernels themselves.
    bool is_checked = false;  ///< Whether the program is given the result, and looks at it.
    bool is_probe = false;    ///< The kernel is only being asked for its launch bounds.
    bool cooperative = false;
    bool used = false;
    cudaError_t result = cudaSuccess;
};

struct Kernel {
    const char* name;
    int most_threads;  ///< From __launch_bounds__, or 0.
    void (*run)(void* closure);
    const void* closure;
    size_t closure_size;
    size_t shared_bytes;  ///< Of the __shared__ variables that the kernel itself declares.
};

/// The type of the numbers in an element: of the element itself, or of a vector's components.
struct Numbers {
    enum Kind : unsigned char { Unknown, Signed, Unsigned, Real, BFloat } kind;
    unsigned char bytes;
};

void launch_kernel(const Kernel& kernel);
void name_parameter(const void* pointer, const char* name, size_t element, bool is_struct,
                    Numbers numbers);
void name_integer(const char* name, long long value);
void note_return();     ///< The thread leaves its kernel early.
void note_unchecked();  ///< The result of the next runtime call is thrown away.
void name_next_allocation(const char* name);
/// The host variable that the next copy reads or writes has this size, or -1 if that is not known.
void note_size(const void* variable, size_t size);
bool on_device();
void only_on_host(const char* name);
#ifdef CUDASIM_UNCHECKED
inline void only_on_device(const char* /*name*/) {}
#else
void only_on_device(const char* name);
#endif

/// Each __shared__ variable adds its size before main() starts. `Tag` is a type local to the kernel.
template <class Tag>
inline size_t declared_shared = 0;
template <class Tag, size_t unique, size_t bytes>
inline const size_t adds_shared = declared_shared<Tag> += bytes;

template <class Body>
CUDASIM_PURE void run_closure(void* closure) {
    (*static_cast<Body*>(closure))();
}

template <class Tag, class Body>
CUDASIM_ACCESS void launch(const char* name, int most_threads, const Body& body) {
    launch_kernel(
        {name, most_threads, &run_closure<Body>, &body, sizeof body, declared_shared<Tag>});
}

/// A kernel's parameter, as its body sees it. A GPU runs no copy constructor, so nor do we.
/// The type is taken from a member, since an alias would show in the compiler's messages.
template <class T, bool = std::is_scalar<T>::value>
struct Own {
    T& variable;
};
template <class T>
struct Own<T, true> {
    T variable;
};

template <class T, class = void>
struct SizeOf : std::integral_constant<size_t, 0> {};
template <class T>
struct SizeOf<T, std::enable_if_t<std::is_object<T>::value, decltype(void(sizeof(T)))>>
    : std::integral_constant<size_t, sizeof(T)> {};  // NOLINT(bugprone-sizeof-expression)

/// Whether a type may have padding, which nothing ever writes. CUDA's vectors have none.
template <class T>
constexpr bool may_have_padding =
    std::is_class<T>::value && !std::is_same<T, float2>::value && !std::is_same<T, float3>::value &&
    !std::is_same<T, float4>::value && !std::is_same<T, int2>::value &&
    !std::is_same<T, int4>::value && !std::is_same<T, uchar4>::value;

template <class T, class = void>
inline constexpr Numbers numbers_in = {Numbers::Unknown, 0};
template <class T>
inline constexpr Numbers numbers_in<T, std::enable_if_t<std::is_arithmetic<T>::value>> = {
    std::is_floating_point<T>::value ? Numbers::Real
    : std::is_signed<T>::value       ? Numbers::Signed
                                     : Numbers::Unsigned,
    sizeof(T)};
template <class T>
inline constexpr Numbers numbers_in<T, std::enable_if_t<std::is_enum<T>::value>> =
    numbers_in<std::underlying_type_t<T>>;
template <class T>
inline constexpr Numbers numbers_in<T, std::void_t<typename T::cudasim_component>> =
    numbers_in<typename T::cudasim_component>;

template <class T>
CUDASIM_PURE void parameter(T* pointer, const char* name, int) {
    using Element = std::remove_cv_t<std::remove_all_extents_t<T>>;
    constexpr Numbers numbers = numbers_in<Element>;
    name_parameter((const void*)pointer, name, SizeOf<Element>::value, may_have_padding<Element>,
                   numbers);
}
template <class T>
CUDASIM_PURE void parameter(const T& value, const char* name, long) {
    if constexpr (std::is_integral<T>::value) name_integer(name, (long long)value);
}

/// Calls a kernel with an array of pointers to its arguments, as cudaLaunchKernel is given them.
using Invoker = void (*)(const void* kernel, void** arguments);
void remember_kernel(const void* kernel, Invoker invoker);

template <class... Parameters, size_t... index>
void invoke_with(void (*kernel)(Parameters...), void** arguments, std::index_sequence<index...>) {
    kernel(*static_cast<std::remove_reference_t<Parameters>*>(arguments[index])...);
}

/// A cast to void* loses a kernel's parameter types, so the rewriter sends it through here first.
template <class... Parameters>
void* kernel_address(void (*kernel)(Parameters...)) {
    remember_kernel((const void*)kernel, [](const void* address, void** arguments) {
        invoke_with((void (*)(Parameters...))address, arguments,
                    std::index_sequence_for<Parameters...>());
    });
    return (void*)kernel;
}

}  // namespace cudasim

template <class... Parameters>
cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
    return cudaLaunchKernel(cudasim::kernel_address(kernel), grid, block, arguments, shared_bytes,
                            stream);
}
template <class... Parameters>
cudaError_t cudaLaunchCooperativeKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                                        void** arguments, size_t shared_bytes = 0,
                                        cudaStream_t stream = nullptr) {
    return cudaLaunchCooperativeKernel(cudasim::kernel_address(kernel), grid, block, arguments,
                                       shared_bytes, stream);
}
template <class... Parameters>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, void (*kernel)(Parameters...)) {
    return cudaFuncGetAttributes(attributes, cudasim::kernel_address(kernel));
}
template <class... Parameters>
cudaError_t cudaFuncSetAttribute(void (*kernel)(Parameters...), cudaFuncAttribute attribute,
                                 int value) {
    return cudaFuncSetAttribute(cudasim::kernel_address(kernel), attribute, value);
}
template <class... Parameters>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks,
                                                          void (*kernel)(Parameters...),
                                                          int block_size, size_t shared_bytes) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, cudasim::kernel_address(kernel),
                                                         block_size, shared_bytes);
}
template <class... Parameters>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size,
                                               void (*kernel)(Parameters...),
                                               size_t shared_bytes = 0, int largest_block = 0) {
    return cudaOccupancyMaxPotentialBlockSize(
        grid_size, block_size, cudasim::kernel_address(kernel), shared_bytes, largest_block);
}
