// What nvcc declares and clang's wrapper of the toolkit does not.
#pragma once

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

// nvcc has these on the host too. As templates they yield to a program's own.
#define __CUDALINT_EXTREMA(Result, A, B)        \
    template <int = 0> __host__ Result min(A, B); \
    template <int = 0> __host__ Result max(A, B);
__CUDALINT_EXTREMA(int, int, int)
__CUDALINT_EXTREMA(unsigned, unsigned, unsigned)
__CUDALINT_EXTREMA(unsigned, int, unsigned)
__CUDALINT_EXTREMA(unsigned, unsigned, int)
__CUDALINT_EXTREMA(long, long, long)
__CUDALINT_EXTREMA(unsigned long, unsigned long, unsigned long)
__CUDALINT_EXTREMA(unsigned long, long, unsigned long)
__CUDALINT_EXTREMA(unsigned long, unsigned long, long)
__CUDALINT_EXTREMA(long long, long long, long long)
__CUDALINT_EXTREMA(unsigned long long, unsigned long long, unsigned long long)
__CUDALINT_EXTREMA(unsigned long long, long long, unsigned long long)
__CUDALINT_EXTREMA(unsigned long long, unsigned long long, long long)
__CUDALINT_EXTREMA(float, float, float)
__CUDALINT_EXTREMA(double, double, double)
__CUDALINT_EXTREMA(double, float, double)
__CUDALINT_EXTREMA(double, double, float)
#undef __CUDALINT_EXTREMA
template <int = 0> __host__ float rsqrtf(float);
template <int = 0> __host__ double rsqrt(double);
template <int = 0> __host__ unsigned umin(unsigned, unsigned);
template <int = 0> __host__ unsigned umax(unsigned, unsigned);

#include <prelude/newer_intrinsics.h>
