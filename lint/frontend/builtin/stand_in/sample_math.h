// Stands in for: helper_math.h cutil_math.h
// The arithmetic on vector types of NVIDIA's samples.
#pragma once

#include <cuda_runtime.h>
#include <math.h>

typedef unsigned int uint;
typedef unsigned short ushort;

#define __CUDALINT_ON_BOTH __host__ __device__
#define __CUDALINT_VECTOR_OPERATOR(V, T, sign)                                                  \
    __CUDALINT_ON_BOTH V operator sign(V, V), operator sign(V, T), operator sign(T, V);         \
    __CUDALINT_ON_BOTH void operator sign##=(V &, V), operator sign##=(V &, T);
#define __CUDALINT_FROM_VECTORS(V, name) \
    __CUDALINT_ON_BOTH V make_##V(name##2), make_##V(name##3), make_##V(name##4);
#define __CUDALINT_VECTOR_MATH(V, T)                                                            \
    __CUDALINT_VECTOR_OPERATOR(V, T, +) __CUDALINT_VECTOR_OPERATOR(V, T, -)                     \
    __CUDALINT_VECTOR_OPERATOR(V, T, *) __CUDALINT_VECTOR_OPERATOR(V, T, /)                     \
    __CUDALINT_FROM_VECTORS(V, float) __CUDALINT_FROM_VECTORS(V, int) __CUDALINT_FROM_VECTORS(V, uint) \
    __CUDALINT_ON_BOTH V make_##V(T), operator-(const V &), min(V, V), max(V, V), abs(V), clamp(V, T, T), clamp(V, V, V); \
    __CUDALINT_ON_BOTH T dot(V, V);
#define __CUDALINT_VECTORS_MATH(T)                                                              \
    __CUDALINT_VECTOR_MATH(T##2, T) __CUDALINT_VECTOR_MATH(T##3, T) __CUDALINT_VECTOR_MATH(T##4, T) \
    __CUDALINT_ON_BOTH T##3 make_##T##3(T##2, T);                                               \
    __CUDALINT_ON_BOTH T##4 make_##T##4(T##3, T);                                               \
    __CUDALINT_ON_BOTH T clamp(T, T, T);
__CUDALINT_VECTORS_MATH(float) __CUDALINT_VECTORS_MATH(int) __CUDALINT_VECTORS_MATH(uint)

#define __CUDALINT_GEOMETRY(V)                                                                  \
    __CUDALINT_ON_BOTH V fminf(V, V), fmaxf(V, V), fmodf(V, V), fabs(V), floorf(V), fracf(V), normalize(V), \
        lerp(V, V, float), smoothstep(V, V, V);                                                 \
    __CUDALINT_ON_BOTH float length(V);
__CUDALINT_GEOMETRY(float2) __CUDALINT_GEOMETRY(float3) __CUDALINT_GEOMETRY(float4)
__CUDALINT_ON_BOTH float3 cross(float3, float3), reflect(float3, float3);
__CUDALINT_ON_BOTH float lerp(float, float, float), fracf(float), smoothstep(float, float, float);
