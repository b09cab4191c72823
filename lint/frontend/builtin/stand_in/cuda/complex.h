// Stands in for: cuComplex.h math_constants.h
// Also has: CUDART_*_F
#pragma once

#include <stand_in/cuda/vectors.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;
#define __CUDALINT_COMPLEX(C, T, f)                                                                      \
    __CUDALINT_BOTH C make_##C(T, T), cuConj##f(C), cuCadd##f(C, C), cuCsub##f(C, C), cuCmul##f(C, C),   \
        cuCdiv##f(C, C), cuCfma##f(C, C, C);                                                             \
    __CUDALINT_BOTH T cuCreal##f(C), cuCimag##f(C), cuCabs##f(C);
__CUDALINT_COMPLEX(cuFloatComplex, float, f) __CUDALINT_COMPLEX(cuDoubleComplex, double, )
__CUDALINT_BOTH cuComplex make_cuComplex(float, float);

#define CUDART_PI 3.141592653589793
#define CUDART_PI_F 3.1415927f
#define CUDART_INF __builtin_inf()
#define CUDART_INF_F __builtin_inff()
#define CUDART_NAN __builtin_nan("")
#define CUDART_NAN_F __builtin_nanf("")
