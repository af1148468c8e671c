// The numbers of cuRAND's generators, from its device API and from its host API.
#include <curand_kernel.h>

#include <vector>

#include "show.cuh"

// A GPU's sine and logarithm differ from the host's in the last bits.
__host__ __device__ void show_rounded(float value) { printf(" %.3f", value); }
__host__ __device__ void show_rounded(double value) { printf(" %.10f", value); }

template <class State>
__device__ void show_single_numbers(State& state) {
    VALUE(sizeof(State));
    VALUE(curand(&state));
    VALUE(curand_uniform(&state));
    VALUE(curand_uniform_double(&state));
    for (int i = 0; i < 3; ++i) {
        show_rounded(curand_normal(&state));
        show_rounded(curand_normal_double(&state));
    }
    for (int i = 0; i < 3; ++i) {
        show_rounded(curand_log_normal(&state, 0.5f, 0.25f));
        show_rounded(curand_log_normal_double(&state, 0.5, 0.25));
    }
    printf("\n");
    skipahead(1000003, &state);
    VALUE(curand(&state));
}

template <class State>
__global__ void pseudorandom(unsigned long long seed, unsigned long long subsequence,
                             unsigned long long offset) {
    State state;
    curand_init(seed, subsequence, offset, &state);
    show_single_numbers(state);
    show_rounded(curand_normal2(&state).y);
    show_rounded(curand_normal2_double(&state).x);
    show_rounded(curand_log_normal2(&state, 1, 0.5f).x);
    printf("\n");
    skipahead_sequence(5, &state);
    VALUE(curand(&state));
    if constexpr (std::is_same_v<State, curandStatePhilox4_32_10_t>) {
        VALUE(curand4(&state).w);
        VALUE(curand_uniform4(&state).z);
        VALUE(curand_uniform2_double(&state).y);
        show_rounded(curand_normal4(&state).z);
        printf("\n");
    }
}

template <class State, class Word>
__global__ void quasirandom(Word* directions) {
    State state;
    curand_init(directions, 12345, &state);
    show_single_numbers(state);
}

template <class State, class Word, int bits>
void show_quasirandom(Word (*vectors)[bits]) {
    Word sum = 0;
    for (int dimension = 0; dimension < 3667; ++dimension) {
        for (Word direction : vectors[dimension]) sum = sum * 31 + direction + (sum >> 20);
    }
    VALUE(sum);
    OnDevice<Word, bits> directions(vectors[40]);
    quasirandom<State><<<1, 1>>>(directions.data);
    cudaDeviceSynchronize();
}

/// Prints some numbers from the start and the end of what `generate` makes.
template <class Number, class Generate>
void show_request(bool on_host, size_t count, const Generate& generate) {
    std::vector<Number> host(count);
    Number* device;
    cudaMalloc(&device, count * sizeof(Number));
    printf("%d:", generate(on_host ? host.data() : device, count));
    if (!on_host) cudaMemcpy(host.data(), device, count * sizeof(Number), cudaMemcpyDeviceToHost);
    for (size_t i : {size_t{0}, size_t{1}, count / 2, count - 1}) {
        if constexpr (std::is_integral_v<Number>) {
            show_number(host[i]);
        } else {
            show_rounded(host[i]);
        }
    }
    printf("\n");
    cudaFree(device);
}

#define REQUEST(Number, count, ...) \
    show_request<Number>(on_host, count, [&](Number* out, size_t n) { return __VA_ARGS__; })

void show_generator(curandRngType_t type, bool on_host) {
    printf("generator %d, on the host: %d\n", type, on_host);
    curandGenerator_t g;
    (on_host ? curandCreateGeneratorHost : curandCreateGenerator)(&g, type);
    const bool is_quasi = type >= CURAND_RNG_QUASI_DEFAULT;
    if (is_quasi) curandSetQuasiRandomGeneratorDimensions(g, 3);
    if (!is_quasi) curandSetPseudoRandomGeneratorSeed(g, 1234);
    REQUEST(float, 300003, curandGenerateUniform(g, out, n));
    if (type == CURAND_RNG_QUASI_SOBOL64) {
        REQUEST(unsigned long long, 9, curandGenerateLongLong(g, out, n));
    } else {
        REQUEST(unsigned, 9, curandGenerate(g, out, n));
    }
    REQUEST(double, 600003, curandGenerateUniformDouble(g, out, n));
    REQUEST(float, 9006, curandGenerateNormal(g, out, n, 1, 2));
    REQUEST(double, 6, curandGenerateNormalDouble(g, out, n, 1, 2));
    curandSetGeneratorOffset(g, 1000001);
    REQUEST(float, 6, curandGenerateUniform(g, out, n));
    // A new seed moves Philox to an offset that NVIDIA does not document.
    if (!is_quasi && type != CURAND_RNG_PSEUDO_PHILOX4_32_10)
        curandSetPseudoRandomGeneratorSeed(g, 5);
    REQUEST(float, 6, curandGenerateLogNormal(g, out, n, 0, 0.5f));
    curandSetGeneratorOffset(g, 1000001);
    REQUEST(double, 6, curandGenerateUniformDouble(g, out, n));
    curandDestroyGenerator(g);
}

template <class State>
void show_pseudorandom() {
    pseudorandom<State><<<1, 1>>>(0, 0, 0);
    pseudorandom<State><<<1, 1>>>(1234, 1023, 7);
    pseudorandom<State><<<1, 1>>>(0xfedcba9876543210, 0x123456789ab, 0xfffffffffffffffe);
    cudaDeviceSynchronize();
}

int main() {
    show_pseudorandom<curandState>();
    show_pseudorandom<curandStateMRG32k3a>();
    show_pseudorandom<curandStatePhilox4_32_10_t>();
    curandDirectionVectors32_t* narrow;
    curandDirectionVectors64_t* wide;
    curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
    curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
    show_quasirandom<curandStateSobol32>(narrow);
    show_quasirandom<curandStateSobol64>(wide);
    for (curandRngType_t type :
         {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_PHILOX4_32_10,
          CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SOBOL64})
        show_generator(type, false);
    show_generator(CURAND_RNG_PSEUDO_XORWOW, true);
}
