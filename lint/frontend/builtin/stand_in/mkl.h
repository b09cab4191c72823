// Stands in for: mkl.h mkl_service.h mkl_cblas.h mkl_lapacke.h cblas.h lapacke.h
// Also has: mkl_* MKL_* cblas_* Cblas* CBLAS_* LAPACKE_* LAPACK_* lapack_int Dfti* DFTI_* vsl* VSL*
#pragma once

#ifdef __cplusplus
extern "C" {
#endif
typedef int MKL_INT;
typedef long long MKL_INT64;
typedef unsigned long long MKL_UINT64;
float second(void);
double dsecnd(void), mkl_get_cpu_frequency(void);
void mkl_get_cpu_clocks(MKL_UINT64 *), mkl_set_num_threads(int), mkl_free(void *);
void *mkl_malloc(__SIZE_TYPE__ size, int alignment);
int mkl_get_max_threads(void);
#ifdef __cplusplus
}
#endif
