// Stands in for: cusolverDn.h cusolverSp.h cusolverSp_*.h cusolverRf.h cusolverMg.h cusolver_common.h
// Also has: cusolver[A-Z]* CUSOLVER* gesvdjInfo_t syevjInfo_t csr*Info*_t cudaLibMg* CUDALIBMG_*
// Which return: cusolverStatus_t
#pragma once

#include <stand_in/room.h>

#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cusparse.h>

typedef enum { CUSOLVER_STATUS_SUCCESS, __CUDALINT_ROOM(cusolverStatus_t) } cusolverStatus_t;
typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef struct cusolverSpContext *cusolverSpHandle_t;
typedef int cusolver_int_t;
