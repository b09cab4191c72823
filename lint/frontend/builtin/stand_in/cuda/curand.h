// Stands in for: curand.h curand_kernel.h curand_normal.h curand_uniform.h
// Also has: curand[A-Z]* CURAND_*
// Which return: curandStatus_t
#pragma once

#include <stand_in/room.h>

#include <cuda_runtime.h>

typedef enum curandStatus { CURAND_STATUS_SUCCESS, CURAND_STATUS_NOT_INITIALIZED = 101, CURAND_STATUS_ALLOCATION_FAILED,
    CURAND_STATUS_LAUNCH_FAILURE = 201, CURAND_STATUS_INTERNAL_ERROR = 999, __CUDALINT_ROOM(curandStatus_t) } curandStatus_t;
typedef enum curandRngType { CURAND_RNG_PSEUDO_DEFAULT = 100, CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A = 121,
    CURAND_RNG_PSEUDO_MTGP32 = 141, CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
    CURAND_RNG_QUASI_DEFAULT = 200, CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SOBOL64 = 203 } curandRngType_t;
typedef struct curandGenerator_st *curandGenerator_t;

#ifdef __cplusplus
extern "C" {
#endif
curandStatus_t curandCreateGenerator(curandGenerator_t *, curandRngType_t),
    curandCreateGeneratorHost(curandGenerator_t *, curandRngType_t), curandDestroyGenerator(curandGenerator_t),
    curandSetStream(curandGenerator_t, cudaStream_t), curandSetGeneratorOffset(curandGenerator_t, unsigned long long),
    curandSetPseudoRandomGeneratorSeed(curandGenerator_t, unsigned long long),
    curandSetQuasiRandomGeneratorDimensions(curandGenerator_t, unsigned), curandGenerateSeeds(curandGenerator_t),
    curandGenerate(curandGenerator_t, unsigned *, size_t), curandGenerateUniform(curandGenerator_t, float *, size_t),
    curandGenerateUniformDouble(curandGenerator_t, double *, size_t),
    curandGenerateNormal(curandGenerator_t, float *, size_t, float, float),
    curandGenerateNormalDouble(curandGenerator_t, double *, size_t, double, double),
    curandGenerateLogNormal(curandGenerator_t, float *, size_t, float, float),
    curandGeneratePoisson(curandGenerator_t, unsigned *, size_t, double);
#ifdef __cplusplus
}
#endif

#ifdef __CUDA__
typedef struct curandStateXORWOW { unsigned words[12]; } curandStateXORWOW_t, curandState_t, curandState;
typedef struct curandStatePhilox4_32_10 { unsigned words[16]; } curandStatePhilox4_32_10_t;
typedef struct curandStateMRG32k3a { unsigned words[12]; } curandStateMRG32k3a_t;
template <class State> __device__ void curand_init(unsigned long long, unsigned long long, unsigned long long, State *);
template <class State> __device__ void skipahead(unsigned long long, State *);
#define __CUDALINT_DRAW(T, name) template <class State, class... Shape> __device__ T name(State *, Shape...);
__CUDALINT_DRAW(unsigned, curand) __CUDALINT_DRAW(uint4, curand4) __CUDALINT_DRAW(unsigned, curand_poisson)
__CUDALINT_DRAW(float, curand_uniform) __CUDALINT_DRAW(float4, curand_uniform4) __CUDALINT_DRAW(double, curand_uniform_double)
__CUDALINT_DRAW(float, curand_normal) __CUDALINT_DRAW(float2, curand_normal2) __CUDALINT_DRAW(float4, curand_normal4)
__CUDALINT_DRAW(double, curand_normal_double) __CUDALINT_DRAW(float, curand_log_normal)
#endif
