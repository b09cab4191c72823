// Stands in for: cublas.h
// Also has: cublas[A-Z]* CUBLAS_*
// The first interface of cuBLAS, which has no handles and returns its results.
#pragma once

#include <cuComplex.h>
#include <cuda_runtime.h>

#define CUBLAS_STATUS_SUCCESS 0
typedef unsigned cublasStatus;

#ifdef __cplusplus
extern "C" {
#endif
cublasStatus cublasInit(void), cublasShutdown(void), cublasGetError(void), cublasAlloc(int, int, void **), cublasFree(void *);
#define __CUDALINT_OLD_BLAS(P, T)                                                                         \
    void cublas##P##gemm(char, char, int, int, int, T, const T *, int, const T *, int, T, T *, int),      \
        cublas##P##gemv(char, int, int, T, const T *, int, const T *, int, T, T *, int),                  \
        cublas##P##axpy(int, T, const T *, int, T *, int), cublas##P##scal(int, T, T *, int),             \
        cublas##P##copy(int, const T *, int, T *, int);                                                   \
    T cublas##P##dot(int, const T *, int, const T *, int), cublas##P##nrm2(int, const T *, int),          \
        cublas##P##asum(int, const T *, int);
__CUDALINT_OLD_BLAS(S, float) __CUDALINT_OLD_BLAS(D, double)
#ifdef __cplusplus
}
#endif
