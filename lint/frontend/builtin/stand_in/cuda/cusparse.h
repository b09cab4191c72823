// Stands in for: cusparse.h cusparse_v2.h cusparseLt.h
// Also has: cusparse[A-Z]* CUSPARSE_* [bc]sr*Info_t
// Which return: cusparseStatus_t
#pragma once

#include <stand_in/room.h>

#include <cuda_runtime.h>
#include <stdint.h>

typedef enum { CUSPARSE_STATUS_SUCCESS, CUSPARSE_STATUS_NOT_INITIALIZED, CUSPARSE_STATUS_ALLOC_FAILED,
    CUSPARSE_STATUS_INVALID_VALUE, __CUDALINT_ROOM(cusparseStatus_t) } cusparseStatus_t;
typedef enum { CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE } cusparseOperation_t;
typedef enum { CUSPARSE_INDEX_32I = 2, CUSPARSE_INDEX_64I } cusparseIndexType_t;
typedef enum { CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_INDEX_BASE_ONE } cusparseIndexBase_t;
typedef enum { CUSPARSE_MATRIX_TYPE_GENERAL, CUSPARSE_MATRIX_TYPE_SYMMETRIC } cusparseMatrixType_t;
typedef enum { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW } cusparseOrder_t;
typedef enum { CUSPARSE_POINTER_MODE_HOST, CUSPARSE_POINTER_MODE_DEVICE } cusparsePointerMode_t;
typedef enum { CUSPARSE_SPMV_ALG_DEFAULT, CUSPARSE_SPMV_COO_ALG1, CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2 } cusparseSpMVAlg_t;
typedef enum { CUSPARSE_SPMM_ALG_DEFAULT, CUSPARSE_SPMM_CSR_ALG1 = 4, CUSPARSE_SPMM_CSR_ALG2 = 6 } cusparseSpMMAlg_t;
typedef struct cusparseContext *cusparseHandle_t;
typedef struct cusparseMatDescr *cusparseMatDescr_t;
typedef struct cusparseSpMatDescr *cusparseSpMatDescr_t;
typedef struct cusparseDnMatDescr *cusparseDnMatDescr_t;
typedef struct cusparseDnVecDescr *cusparseDnVecDescr_t;

#ifdef __cplusplus
extern "C" {
#endif
const char *cusparseGetErrorString(cusparseStatus_t);
cusparseStatus_t cusparseCreate(cusparseHandle_t *), cusparseDestroy(cusparseHandle_t),
    cusparseSetStream(cusparseHandle_t, cudaStream_t), cusparseSetPointerMode(cusparseHandle_t, cusparsePointerMode_t),
    cusparseCreateMatDescr(cusparseMatDescr_t *), cusparseDestroyMatDescr(cusparseMatDescr_t),
    cusparseSetMatType(cusparseMatDescr_t, cusparseMatrixType_t), cusparseSetMatIndexBase(cusparseMatDescr_t, cusparseIndexBase_t),
    cusparseCreateCsr(cusparseSpMatDescr_t *, ...), cusparseCreateCsc(cusparseSpMatDescr_t *, ...),
    cusparseCreateCoo(cusparseSpMatDescr_t *, ...), cusparseDestroySpMat(cusparseSpMatDescr_t),
    cusparseCreateDnMat(cusparseDnMatDescr_t *, ...), cusparseDestroyDnMat(cusparseDnMatDescr_t),
    cusparseCreateDnVec(cusparseDnVecDescr_t *, ...), cusparseDestroyDnVec(cusparseDnVecDescr_t),
    cusparseSpMV(cusparseHandle_t, ...), cusparseSpMV_bufferSize(cusparseHandle_t, ...),
    cusparseSpMM(cusparseHandle_t, ...), cusparseSpMM_bufferSize(cusparseHandle_t, ...);
#ifdef __cplusplus
}
#endif
