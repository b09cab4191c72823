#pragma once

// nvcc has min and max on both sides. As templates they yield to a program's own.
#define __CUDALINT_EXTREMA(Result, A, B)        \
    __CUDALINT_EXTREMUM_SIDE Result min(A, B); \
    __CUDALINT_EXTREMUM_SIDE Result max(A, B);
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
__CUDALINT_EXTREMUM_SIDE unsigned umin(unsigned, unsigned);
__CUDALINT_EXTREMUM_SIDE unsigned umax(unsigned, unsigned);
