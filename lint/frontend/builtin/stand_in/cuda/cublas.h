// Stands in for: cublas_v2.h cublas_api.h cublasLt.h cublasXt.h
// Also has: cublas[A-Z]* CUBLAS_* CUBLASLT_* CUBLASXT_*
// Which return: cublasStatus_t
// Parameters are spelled out where they tell what a call reads and writes.
#pragma once

#include <stand_in/room.h>

#include <cuda_runtime.h>

#include <cuComplex.h>
#include <cuda_fp16.h>

typedef enum { CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7, CUBLAS_STATUS_ARCH_MISMATCH, CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13, CUBLAS_STATUS_INTERNAL_ERROR, CUBLAS_STATUS_NOT_SUPPORTED,
    CUBLAS_STATUS_LICENSE_ERROR, __CUDALINT_ROOM(cublasStatus_t) } cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL } cublasFillMode_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH } cublasMath_t;
typedef enum { CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 } cublasGemmAlgo_t;
typedef enum { CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_64F = 70, CUBLAS_COMPUTE_32I = 72,
    CUBLAS_COMPUTE_32F_FAST_16F = 74, CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_TF32 = 77 } cublasComputeType_t;
typedef cudaDataType cublasDataType_t;
typedef struct cublasContext *cublasHandle_t;

typedef enum { CUBLASLT_EPILOGUE_DEFAULT = 1, CUBLASLT_EPILOGUE_RELU, CUBLASLT_EPILOGUE_BIAS = 4,
    CUBLASLT_EPILOGUE_RELU_BIAS = 6, CUBLASLT_EPILOGUE_GELU = 32, CUBLASLT_EPILOGUE_GELU_BIAS = 36,
    CUBLASLT_EPILOGUE_GELU_AUX = 160, CUBLASLT_EPILOGUE_GELU_AUX_BIAS = 164, CUBLASLT_EPILOGUE_DGELU = 192,
    CUBLASLT_EPILOGUE_BGRADB = 512 } cublasLtEpilogue_t;
enum { CUBLASLT_MATMUL_DESC_SCALE_TYPE = 1, CUBLASLT_MATMUL_DESC_TRANSA = 3, CUBLASLT_MATMUL_DESC_TRANSB = 4,
    CUBLASLT_MATMUL_DESC_EPILOGUE = 7, CUBLASLT_MATMUL_DESC_BIAS_POINTER = 8, CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE = 26,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER = 11, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD = 12,
    CUBLASLT_MATMUL_DESC_A_SCALE_POINTER = 17, CUBLASLT_MATMUL_DESC_B_SCALE_POINTER = 18, CUBLASLT_MATMUL_DESC_C_SCALE_POINTER = 19,
    CUBLASLT_MATMUL_DESC_D_SCALE_POINTER = 20, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES = 1, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT = 5,
    CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET = 6 };
typedef struct cublasLtContext *cublasLtHandle_t;
typedef struct cublasLtMatmulDescOpaque_t *cublasLtMatmulDesc_t;
typedef struct cublasLtMatrixLayoutOpaque_t *cublasLtMatrixLayout_t;
typedef struct cublasLtMatmulPreferenceOpaque_t *cublasLtMatmulPreference_t;
typedef struct { long data[8]; } cublasLtMatmulAlgo_t;
typedef struct { cublasLtMatmulAlgo_t algo; size_t workspaceSize; cublasStatus_t state; } cublasLtMatmulHeuristicResult_t;

#ifdef __cplusplus
extern "C" {
#endif
const char *cublasGetStatusString(cublasStatus_t), *cublasGetStatusName(cublasStatus_t);
cublasStatus_t cublasCreate(cublasHandle_t *), cublasDestroy(cublasHandle_t), cublasSetStream(cublasHandle_t, cudaStream_t),
    cublasGetStream(cublasHandle_t, cudaStream_t *), cublasSetPointerMode(cublasHandle_t, cublasPointerMode_t),
    cublasSetMathMode(cublasHandle_t, cublasMath_t), cublasSetWorkspace(cublasHandle_t, void *, size_t);
#define __CUDALINT_BLAS_COPY(name, ...) \
    cublasStatus_t name(__VA_ARGS__, const void *, int, void *, int), name##Async(__VA_ARGS__, const void *, int, void *, int, cudaStream_t);
__CUDALINT_BLAS_COPY(cublasSetVector, int, int) __CUDALINT_BLAS_COPY(cublasGetVector, int, int)
__CUDALINT_BLAS_COPY(cublasSetMatrix, int, int, int) __CUDALINT_BLAS_COPY(cublasGetMatrix, int, int, int)

#define __CUDALINT_PRODUCT cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int
#define __CUDALINT_GEMM(P, T)                                                                                \
    cublasStatus_t cublas##P##gemm(__CUDALINT_PRODUCT, const T *, const T *, int, const T *, int, const T *, T *, int), \
        cublas##P##gemmBatched(cublasHandle_t, ...),                                                         \
        cublas##P##gemmStridedBatched(__CUDALINT_PRODUCT, const T *, const T *, int, long long, const T *, int, \
                                      long long, const T *, T *, int, long long, int);
#define __CUDALINT_BLAS(P, p, T)                                                                             \
    __CUDALINT_GEMM(P, T)                                                                                    \
    cublasStatus_t cublas##P##axpy(cublasHandle_t, int, const T *, const T *, int, T *, int),                \
        cublas##P##scal(cublasHandle_t, int, const T *, T *, int), cublas##P##swap(cublasHandle_t, int, T *, int, T *, int), \
        cublas##P##copy(cublasHandle_t, int, const T *, int, T *, int),                                      \
        cublasI##p##amax(cublasHandle_t, int, const T *, int, int *), cublasI##p##amin(cublasHandle_t, int, const T *, int, int *), \
        cublas##P##gemv(cublasHandle_t, cublasOperation_t, int, int, const T *, const T *, int, const T *, int, const T *, T *, int), \
        cublas##P##geam(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, const T *, const T *, int, \
                        const T *, const T *, int, T *, int),                                                \
        cublas##P##ger(cublasHandle_t, ...), cublas##P##symm(cublasHandle_t, ...), cublas##P##symv(cublasHandle_t, ...), \
        cublas##P##syrk(cublasHandle_t, ...), cublas##P##trsm(cublasHandle_t, ...), cublas##P##trsv(cublasHandle_t, ...), \
        cublas##P##trmm(cublasHandle_t, ...), cublas##P##dgmm(cublasHandle_t, ...), cublas##P##rot(cublasHandle_t, ...), \
        cublas##P##getrfBatched(cublasHandle_t, ...), cublas##P##getriBatched(cublasHandle_t, ...),          \
        cublas##P##getrsBatched(cublasHandle_t, ...), cublas##P##gelsBatched(cublasHandle_t, ...);
#define __CUDALINT_REDUCTIONS(dot, P, T, Real)                                        \
    cublasStatus_t cublas##dot(cublasHandle_t, int, const T *, int, const T *, int, T *), \
        cublas##P##nrm2(cublasHandle_t, int, const T *, int, Real *), cublas##P##asum(cublasHandle_t, int, const T *, int, Real *);
__CUDALINT_BLAS(S, s, float) __CUDALINT_BLAS(D, d, double) __CUDALINT_BLAS(C, c, cuComplex)
__CUDALINT_BLAS(Z, z, cuDoubleComplex) __CUDALINT_GEMM(H, __half)
__CUDALINT_REDUCTIONS(Sdot, S, float, float) __CUDALINT_REDUCTIONS(Ddot, D, double, double)
__CUDALINT_REDUCTIONS(Cdotc, Sc, cuComplex, float) __CUDALINT_REDUCTIONS(Zdotc, Dz, cuDoubleComplex, double)
cublasStatus_t cublasGemmEx(__CUDALINT_PRODUCT, const void *, const void *, cudaDataType, int, const void *, cudaDataType,
                            int, const void *, void *, cudaDataType, int, int, cublasGemmAlgo_t),
    cublasSgemmEx(cublasHandle_t, ...), cublasGemmBatchedEx(cublasHandle_t, ...),
    cublasGemmStridedBatchedEx(cublasHandle_t, ...), cublasDotEx(cublasHandle_t, ...), cublasNrm2Ex(cublasHandle_t, ...),
    cublasAxpyEx(cublasHandle_t, ...), cublasScalEx(cublasHandle_t, ...);

cublasStatus_t cublasLtCreate(cublasLtHandle_t *), cublasLtDestroy(cublasLtHandle_t),
    cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t, ...),
    cublasLtMatmul(cublasLtHandle_t, cublasLtMatmulDesc_t, const void *, const void *, cublasLtMatrixLayout_t, const void *,
                   cublasLtMatrixLayout_t, const void *, const void *, cublasLtMatrixLayout_t, void *,
                   cublasLtMatrixLayout_t, const cublasLtMatmulAlgo_t *, void *, size_t, cudaStream_t);
#define __CUDALINT_LT_OBJECT(name) \
    cublasStatus_t name##Create(name##_t *, ...), name##Destroy(name##_t), name##SetAttribute(name##_t, int, const void *, size_t);
__CUDALINT_LT_OBJECT(cublasLtMatmulDesc) __CUDALINT_LT_OBJECT(cublasLtMatrixLayout) __CUDALINT_LT_OBJECT(cublasLtMatmulPreference)
#ifdef __cplusplus
}
#endif
