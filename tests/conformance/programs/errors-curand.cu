// What cuRAND's host API returns for bad arguments.
#include <curand.h>

#include "show.cuh"

#define STATUS(...) show_value(#__VA_ARGS__, int(__VA_ARGS__))

int main() {
    OnDevice<double, 8> memory;
    float* floats = reinterpret_cast<float*>(memory.data);
    curandGenerator_t pseudo, philox, quasi;
    STATUS(curandCreateGenerator(&pseudo, curandRngType_t(7)));
    curandCreateGenerator(&pseudo, CURAND_RNG_PSEUDO_DEFAULT);
    curandCreateGenerator(&philox, CURAND_RNG_PSEUDO_PHILOX4_32_10);
    curandCreateGenerator(&quasi, CURAND_RNG_QUASI_SOBOL64);
    STATUS(curandGenerateUniform(nullptr, floats, 4));
    STATUS(curandGenerateUniform(pseudo, floats, 0));
    STATUS(curandGenerateNormal(pseudo, floats, 3, 0, 1));
    STATUS(curandGenerateNormal(philox, floats, 3, 0, 1));
    STATUS(curandGenerateNormal(quasi, floats, 3, 0, 1));
    STATUS(curandGenerateLogNormalDouble(pseudo, memory.data, 3, 0, 1));
    STATUS(curandGenerateLongLong(pseudo, reinterpret_cast<unsigned long long*>(floats), 4));
    STATUS(curandGenerate(quasi, reinterpret_cast<unsigned*>(floats), 4));
    STATUS(curandSetPseudoRandomGeneratorSeed(quasi, 1));
    STATUS(curandSetQuasiRandomGeneratorDimensions(pseudo, 2));
    STATUS(curandSetQuasiRandomGeneratorDimensions(quasi, 0));
    STATUS(curandSetQuasiRandomGeneratorDimensions(quasi, 3));
    STATUS(curandGenerateUniform(quasi, floats, 4));
    STATUS(curandSetGeneratorOrdering(pseudo, CURAND_ORDERING_QUASI_DEFAULT));
    STATUS(curandSetGeneratorOrdering(quasi, CURAND_ORDERING_PSEUDO_DEFAULT));
    curandDirectionVectors32_t* vectors;
    STATUS(curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
    STATUS(curandDestroyGenerator(nullptr));

    float host[4];
    STATUS(curandGenerateUniform(pseudo, host, 4));
    CALL(cudaDeviceSynchronize());
    STATUS(curandGenerateUniform(pseudo, floats, 4));
}
