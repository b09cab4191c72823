// Stands in for: cufft.h cufftXt.h cufftMp.h
// Also has: cufft[A-Z]* CUFFT_* cudaLibXtDesc
// Which return: cufftResult
#pragma once

#include <stand_in/room.h>

#include <cuComplex.h>
#include <cuda_runtime.h>

typedef enum cufftResult_t { CUFFT_SUCCESS, CUFFT_INVALID_PLAN, CUFFT_ALLOC_FAILED, CUFFT_INVALID_TYPE, CUFFT_INVALID_VALUE,
    CUFFT_INTERNAL_ERROR, CUFFT_EXEC_FAILED, CUFFT_SETUP_FAILED, CUFFT_INVALID_SIZE, CUFFT_UNALIGNED_DATA, __CUDALINT_ROOM(cufftResult) } cufftResult;
typedef enum cufftType_t { CUFFT_C2C = 41, CUFFT_R2C, CUFFT_C2R = 44, CUFFT_Z2Z = 105, CUFFT_D2Z, CUFFT_Z2D = 108 } cufftType;
#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1
typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

#ifdef __cplusplus
extern "C" {
#endif
cufftResult cufftCreate(cufftHandle *), cufftDestroy(cufftHandle), cufftSetStream(cufftHandle, cudaStream_t),
    cufftPlan1d(cufftHandle *, int, cufftType, int), cufftPlan2d(cufftHandle *, int, int, cufftType),
    cufftPlan3d(cufftHandle *, int, int, int, cufftType),
    cufftPlanMany(cufftHandle *, int, int *, int *, int, int, int *, int, int, cufftType, int),
    cufftMakePlan1d(cufftHandle, ...), cufftMakePlan2d(cufftHandle, ...), cufftMakePlan3d(cufftHandle, ...),
    cufftMakePlanMany(cufftHandle, ...), cufftGetSize(cufftHandle, size_t *), cufftSetWorkArea(cufftHandle, void *),
    cufftExecC2C(cufftHandle, cufftComplex *, cufftComplex *, int), cufftExecR2C(cufftHandle, float *, cufftComplex *),
    cufftExecC2R(cufftHandle, cufftComplex *, float *), cufftExecD2Z(cufftHandle, double *, cufftDoubleComplex *),
    cufftExecZ2Z(cufftHandle, cufftDoubleComplex *, cufftDoubleComplex *, int),
    cufftExecZ2D(cufftHandle, cufftDoubleComplex *, double *);
#ifdef __cplusplus
}
#endif
