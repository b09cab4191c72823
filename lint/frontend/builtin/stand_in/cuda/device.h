// What device code may call without including anything.
#pragma once

#include <climits>

// The C library is declared once for both sides, instead of again for the device.
#pragma clang force_cuda_host_device begin
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
// Without the C++ library's wrapper, whose overloads serve both sides as they are.
#define _GLIBCXX_INCLUDE_NEXT_C_HEADERS
#include <math.h>
#undef _GLIBCXX_INCLUDE_NEXT_C_HEADERS
#pragma clang force_cuda_host_device end

#include <math.h>

#pragma clang force_cuda_host_device begin
#define __CUDALINT_MATH(name, ...) double name(__VA_ARGS__(double)); float name##f(__VA_ARGS__(float));
#define __CUDALINT_ONE(T) T
#define __CUDALINT_TWO(T) T, T
#define __CUDALINT_THREE(T) T, T, T
// A newer C library has some of these, to which templates yield.
#define __CUDALINT_UNARY(name) \
    template <int = 0> double name(double); template <int = 0> float name(float); template <int = 0> float name##f(float);
__CUDALINT_UNARY(rsqrt) __CUDALINT_UNARY(rcbrt) __CUDALINT_UNARY(sinpi) __CUDALINT_UNARY(cospi)
__CUDALINT_UNARY(erfinv) __CUDALINT_UNARY(erfcinv) __CUDALINT_UNARY(erfcx) __CUDALINT_UNARY(normcdf)
__CUDALINT_UNARY(normcdfinv) __CUDALINT_UNARY(cyl_bessel_i0) __CUDALINT_UNARY(cyl_bessel_i1)
__CUDALINT_MATH(rhypot, __CUDALINT_TWO) __CUDALINT_MATH(fdivide, __CUDALINT_TWO)
__CUDALINT_MATH(norm3d, __CUDALINT_THREE) __CUDALINT_MATH(rnorm3d, __CUDALINT_THREE)
void sincospi(double, double *, double *), sincospif(float, float *, float *), sincos(float, float *, float *);
#pragma clang force_cuda_host_device end

#include <stand_in/cuda/runtime.h>

#define __CUDALINT_EXTREMUM_SIDE template <int = 0> __CUDALINT_BOTH
#include <prelude/extrema.h>
#include <prelude/newer_intrinsics.h>

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
__device__ const int warpSize = 32;

__device__ void __syncwarp(unsigned mask = -1u), __threadfence(), __threadfence_block(), __threadfence_system(),
    __trap(), __brkpt();
__device__ int __syncthreads_count(int), __syncthreads_and(int), __syncthreads_or(int);
__device__ int __all(int), __any(int), __all_sync(unsigned, int), __any_sync(unsigned, int);
__device__ unsigned __ballot(int), __ballot_sync(unsigned, int), __activemask();
__device__ long long clock64();
template <class T> __device__ unsigned __match_any_sync(unsigned, T);
template <class T> __device__ unsigned __match_all_sync(unsigned, T, int *);
#define __CUDALINT_SHUFFLE(name)                                  \
    template <class T> __device__ T name(T, int, int width = 32); \
    template <class T> __device__ T name##_sync(unsigned, T, int, int width = 32);
__CUDALINT_SHUFFLE(__shfl) __CUDALINT_SHUFFLE(__shfl_up) __CUDALINT_SHUFFLE(__shfl_down) __CUDALINT_SHUFFLE(__shfl_xor)

#define __CUDALINT_VALUE typename __cudalint_same<T>::type
#define __CUDALINT_SCOPES(name, ...)                            \
    template <class T> __device__ T name(T *, __VA_ARGS__);         \
    template <class T> __device__ T name##_block(T *, __VA_ARGS__); \
    template <class T> __device__ T name##_system(T *, __VA_ARGS__);
#define __CUDALINT_ATOMIC(name) __CUDALINT_SCOPES(atomic##name, __CUDALINT_VALUE)
__CUDALINT_ATOMIC(Add) __CUDALINT_ATOMIC(Sub) __CUDALINT_ATOMIC(Exch) __CUDALINT_ATOMIC(Min) __CUDALINT_ATOMIC(Max)
__CUDALINT_ATOMIC(Inc) __CUDALINT_ATOMIC(Dec) __CUDALINT_ATOMIC(And) __CUDALINT_ATOMIC(Or) __CUDALINT_ATOMIC(Xor)
__CUDALINT_SCOPES(atomicCAS, __CUDALINT_VALUE, __CUDALINT_VALUE)

#define __CUDALINT_FAST(name) template <class... A> __device__ float name(float, A...);
__CUDALINT_FAST(__sinf) __CUDALINT_FAST(__cosf) __CUDALINT_FAST(__tanf) __CUDALINT_FAST(__expf) __CUDALINT_FAST(__exp10f)
__CUDALINT_FAST(__logf) __CUDALINT_FAST(__log2f) __CUDALINT_FAST(__log10f) __CUDALINT_FAST(__powf) __CUDALINT_FAST(__sincosf)
__device__ float __fdividef(float, float), __saturatef(float), __frsqrt_rn(float), __int_as_float(int), __uint_as_float(unsigned);
__device__ int __float_as_int(float), __double2hiint(double), __double2loint(double), __clz(int), __clzll(long long),
    __ffs(int), __ffsll(long long), __popc(unsigned), __popcll(unsigned long long), __mul24(int, int),
    __mulhi(int, int), __hadd(int, int), __rhadd(int, int), __dp4a(int, int, int);
__device__ unsigned __float_as_uint(float), __brev(unsigned), __umul24(unsigned, unsigned), __umulhi(unsigned, unsigned),
    __sad(int, int, unsigned), __usad(unsigned, unsigned, unsigned), __byte_perm(unsigned, unsigned, unsigned),
    __fns(unsigned, unsigned, int), __funnelshift_l(unsigned, unsigned, unsigned),
    __funnelshift_r(unsigned, unsigned, unsigned), __dp4a(unsigned, unsigned, unsigned), __isGlobal(const void *),
    __isShared(const void *);
__device__ long long __double_as_longlong(double), __mul64hi(long long, long long);
__device__ unsigned long long __brevll(unsigned long long), __umul64hi(unsigned long long, unsigned long long);
__device__ double __longlong_as_double(long long), __hiloint2double(int, int);
__device__ size_t __cvta_generic_to_shared(const void *), __cvta_generic_to_global(const void *);

#define __CUDALINT_ROUNDED(Result, name, ...) \
    __device__ Result name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), name##_rd(__VA_ARGS__);
#define __CUDALINT_ARITHMETIC(T, letter)                                                                   \
    __CUDALINT_ROUNDED(T, __##letter##add, T, T) __CUDALINT_ROUNDED(T, __##letter##sub, T, T)              \
    __CUDALINT_ROUNDED(T, __##letter##mul, T, T) __CUDALINT_ROUNDED(T, __##letter##div, T, T)              \
    __CUDALINT_ROUNDED(T, __##letter##rcp, T) __CUDALINT_ROUNDED(T, __##letter##sqrt, T)                   \
    __CUDALINT_ROUNDED(int, __##T##2int, T) __CUDALINT_ROUNDED(unsigned, __##T##2uint, T)                  \
    __CUDALINT_ROUNDED(long long, __##T##2ll, T) __CUDALINT_ROUNDED(unsigned long long, __##T##2ull, T)    \
    __CUDALINT_ROUNDED(T, __int2##T, int) __CUDALINT_ROUNDED(T, __uint2##T, unsigned)                      \
    __CUDALINT_ROUNDED(T, __ll2##T, long long) __CUDALINT_ROUNDED(T, __ull2##T, unsigned long long)
__CUDALINT_ARITHMETIC(float, f) __CUDALINT_ARITHMETIC(double, d)
__CUDALINT_ROUNDED(float, __fmaf, float, float, float) __CUDALINT_ROUNDED(double, __fma, double, double, double)
__CUDALINT_ROUNDED(float, __double2float, double)

#define __CUDALINT_PACKED(name) __device__ unsigned __v##name##2(unsigned, unsigned), __v##name##4(unsigned, unsigned);
__CUDALINT_PACKED(add) __CUDALINT_PACKED(sub) __CUDALINT_PACKED(addus) __CUDALINT_PACKED(subus) __CUDALINT_PACKED(subss)
__CUDALINT_PACKED(maxu) __CUDALINT_PACKED(minu) __CUDALINT_PACKED(maxs) __CUDALINT_PACKED(mins) __CUDALINT_PACKED(cmpeq)
__CUDALINT_PACKED(absdiffu) __CUDALINT_PACKED(sadu)

#define __CUDALINT_TEXTURE(name) template <class T, class... Where> __device__ T name(cudaTextureObject_t, Where...);
__CUDALINT_TEXTURE(tex1Dfetch) __CUDALINT_TEXTURE(tex1D) __CUDALINT_TEXTURE(tex2D) __CUDALINT_TEXTURE(tex3D)
__CUDALINT_TEXTURE(tex1DLayered) __CUDALINT_TEXTURE(tex2DLayered) __CUDALINT_TEXTURE(texCubemap)
__CUDALINT_TEXTURE(tex1DLod) __CUDALINT_TEXTURE(tex2DLod) __CUDALINT_TEXTURE(tex3DLod) __CUDALINT_TEXTURE(tex2Dgather)
#define __CUDALINT_SURFACE(shape)                                                                        \
    __CUDALINT_TEXTURE(surf##shape##read)                                                                \
    template <class T, class... Where> __device__ void surf##shape##read(T *, cudaSurfaceObject_t, Where...); \
    template <class T, class... Where> __device__ void surf##shape##write(T, cudaSurfaceObject_t, Where...);
__CUDALINT_SURFACE(1D) __CUDALINT_SURFACE(2D) __CUDALINT_SURFACE(3D) __CUDALINT_SURFACE(2DLayered)
