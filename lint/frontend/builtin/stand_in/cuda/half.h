// Stands in for: cuda_fp16.h cuda_bf16.h cuda_fp8.h
// The small floating-point types.
#pragma once

#ifdef __CUDALINT_TOOLKIT__
// The toolkit lacks just the one header that was asked for.
#include <cuda_fp16.h>
#else
#include <cuda_runtime.h>

#ifdef __cplusplus
#define __CUDALINT_OPERATOR(T, sign) \
    __CUDALINT_BOTH T operator sign(const T &, const T &); __CUDALINT_BOTH T &operator sign##=(T &, const T &);
#define __CUDALINT_OPERATORS(T)                                                                             \
    __CUDALINT_OPERATOR(T, +) __CUDALINT_OPERATOR(T, -) __CUDALINT_OPERATOR(T, *) __CUDALINT_OPERATOR(T, /) \
    __CUDALINT_BOTH T operator-(const T &);                                                                 \
    __CUDALINT_BOTH bool operator==(const T &, const T &), operator!=(const T &, const T &),                \
        operator<(const T &, const T &), operator>(const T &, const T &), operator<=(const T &, const T &), \
        operator>=(const T &, const T &);
#define __CUDALINT_LANE_MATH(T, n)                                                                          \
    __CUDALINT_BOTH T __hadd##n(T, T), __hsub##n(T, T), __hmul##n(T, T), __h##n##div(T, T), __hfma##n(T, T, T), \
        __hneg##n(T), __habs##n(T), __hmax##n(T, T), __hmin##n(T, T), h##n##exp(T), h##n##log(T), h##n##sqrt(T), \
        h##n##rsqrt(T), h##n##rcp(T), h##n##sin(T), h##n##cos(T), h##n##floor(T), h##n##ceil(T), h##n##rint(T);
#define __CUDALINT_SMALL_FLOAT(T, name)                                                                     \
    struct T##_raw { unsigned short x; };                                                                   \
    struct T##2_raw { unsigned short x, y; };                                                               \
    struct T {                                                                                              \
        T() = default;                                                                                      \
        template <class N, class = char[__is_arithmetic(N) || __is_enum(N) ? 1 : -1]> \
        __CUDALINT_BOTH T(N);                                                                               \
        __CUDALINT_BOTH T(const T##_raw &);                                                                 \
        __CUDALINT_BOTH operator float() const;                                                             \
        unsigned short __x;                                                                                 \
    };                                                                                                      \
    struct T##2 {                                                                                           \
        T##2() = default;                                                                                   \
        __CUDALINT_BOTH T##2(const T &, const T &);                                                         \
        T x, y;                                                                                             \
    };                                                                                                      \
    __CUDALINT_OPERATORS(T) __CUDALINT_OPERATORS(T##2) __CUDALINT_LANE_MATH(T, ) __CUDALINT_LANE_MATH(T##2, 2) \
    __CUDALINT_BOTH T __float2##name(float), __float2##name##_rn(float), __float2##name##_rz(float),        \
        __double2##name(double), __int2##name##_rn(int), __uint2##name##_rn(unsigned), __short_as_##name(short), \
        __ushort_as_##name(unsigned short), __low2##name(T##2), __high2##name(T##2);                        \
    __CUDALINT_BOTH T##2 __float2##name##2_rn(float), __floats2##name##2_rn(float, float),                  \
        __float22##name##2_rn(float2), __halves2##name##2(T, T), __##name##2##name##2(T), make_##name##2(T, T); \
    __CUDALINT_BOTH float __##name##2float(T), __low2float(T##2), __high2float(T##2);                       \
    __CUDALINT_BOTH float2 __##name##22float2(T##2);                                                        \
    __CUDALINT_BOTH int __##name##2int_rn(T), __##name##2int_rz(T), __hisinf(T);                            \
    __CUDALINT_BOTH short __##name##_as_short(T);                                                           \
    __CUDALINT_BOTH unsigned short __##name##_as_ushort(T);                                                 \
    __CUDALINT_BOTH bool __heq(T, T), __hne(T, T), __hlt(T, T), __hle(T, T), __hgt(T, T), __hge(T, T), __hisnan(T);

__CUDALINT_SMALL_FLOAT(__half, half)
__CUDALINT_SMALL_FLOAT(__nv_bfloat16, bfloat16)
typedef __half half;
typedef __half2 half2;
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define __CUDALINT_BYTE_FLOAT(T)                        \
    struct T {                                          \
        T() = default;                                  \
        template <class N> __CUDALINT_BOTH explicit T(N); \
        __CUDALINT_BOTH explicit operator float() const; \
        unsigned char __x;                              \
    };
__CUDALINT_BYTE_FLOAT(__nv_fp8_e4m3) __CUDALINT_BYTE_FLOAT(__nv_fp8_e5m2)
#else
typedef struct { unsigned short __x; } __half;
#endif
#endif
