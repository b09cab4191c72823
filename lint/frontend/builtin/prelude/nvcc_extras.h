// What nvcc declares and clang's wrapper of the toolkit does not.
#pragma once

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

template <int = 0> __host__ float rsqrtf(float);
template <int = 0> __host__ double rsqrt(double);

#define __CUDALINT_EXTREMUM_SIDE template <int = 0> __host__
#include <prelude/extrema.h>
#include <prelude/newer_intrinsics.h>
