// CUDA's keywords and vector types.
#pragma once

#include <stand_in/room.h>

#include <stddef.h>

#ifdef __CUDA__
#define __CUDACC__ 1
#define __CUDALINT_SPACE(name) __attribute__((name))
#else
#define __CUDALINT_SPACE(name)
#endif
#define __host__ __CUDALINT_SPACE(host)
#define __device__ __CUDALINT_SPACE(device)
#define __global__ __CUDALINT_SPACE(global)
#define __shared__ __CUDALINT_SPACE(shared)
#define __constant__ __CUDALINT_SPACE(constant)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__ __align__
#define CUDARTAPI
#define CUDART_CB

#ifdef __cplusplus
#define __CUDALINT_BEGIN extern "C" {
#define __CUDALINT_END }
#define __CUDALINT_OR(value) = value
#else
#define __CUDALINT_BEGIN
#define __CUDALINT_END
#define __CUDALINT_OR(value)
#endif
#define __CUDALINT_BOTH __host__ __device__
#define __CUDALINT_ENUM(name, ...) typedef enum name { __VA_ARGS__, __CUDALINT_ROOM(name) } name;
#define __CUDALINT_STRUCT(name, ...) typedef struct name { __VA_ARGS__ } name;

#define __CUDALINT_VECTORS(name, T)                                              \
    __CUDALINT_STRUCT(name##1, T x;) __CUDALINT_STRUCT(name##2, T x, y;)         \
    __CUDALINT_STRUCT(name##3, T x, y, z;) __CUDALINT_STRUCT(name##4, T x, y, z, w;) \
    __CUDALINT_BOTH name##1 make_##name##1(T x);                                 \
    __CUDALINT_BOTH name##2 make_##name##2(T x, T y);                            \
    __CUDALINT_BOTH name##3 make_##name##3(T x, T y, T z);                       \
    __CUDALINT_BOTH name##4 make_##name##4(T x, T y, T z, T w);
__CUDALINT_VECTORS(char, signed char) __CUDALINT_VECTORS(uchar, unsigned char)
__CUDALINT_VECTORS(short, short) __CUDALINT_VECTORS(ushort, unsigned short)
__CUDALINT_VECTORS(int, int) __CUDALINT_VECTORS(uint, unsigned)
__CUDALINT_VECTORS(long, long) __CUDALINT_VECTORS(ulong, unsigned long)
__CUDALINT_VECTORS(longlong, long long) __CUDALINT_VECTORS(ulonglong, unsigned long long)
__CUDALINT_VECTORS(float, float) __CUDALINT_VECTORS(double, double)
typedef double4 double4_16a, double4_32a;
typedef ulonglong4 ulonglong4_16a, ulonglong4_32a;

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __CUDALINT_BOTH constexpr dim3(unsigned a = 1, unsigned b = 1, unsigned c = 1) : x(a), y(b), z(c) {}
    __CUDALINT_BOTH constexpr dim3(uint3 sizes) : x(sizes.x), y(sizes.y), z(sizes.z) {}
    __CUDALINT_BOTH operator uint3() const;
#endif
} dim3;
