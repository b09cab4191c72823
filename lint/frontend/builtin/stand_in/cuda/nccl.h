// Stands in for: nccl.h
// Also has: nccl[A-Z]* NCCL_*
// Which return: ncclResult_t
#pragma once

#include <cuda_fp16.h>
#include <cuda_runtime.h>

typedef enum { ncclSuccess, ncclUnhandledCudaError, ncclSystemError, ncclInternalError, ncclInvalidArgument,
    ncclInvalidUsage, ncclRemoteError, ncclInProgress } ncclResult_t;
typedef enum { ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg } ncclRedOp_t;
typedef enum { ncclInt8, ncclChar = 0, ncclUint8, ncclInt32, ncclInt = 2, ncclUint32, ncclInt64, ncclUint64, ncclFloat16,
    ncclHalf = 6, ncclFloat32, ncclFloat = 7, ncclFloat64, ncclDouble = 8, ncclBfloat16 } ncclDataType_t;
typedef struct { char internal[128]; } ncclUniqueId;
typedef struct ncclComm *ncclComm_t;

#ifdef __cplusplus
extern "C" {
#endif
#define __CUDALINT_COLLECTIVE(name, ...) ncclResult_t name(__VA_ARGS__, ncclComm_t, cudaStream_t);
const char *ncclGetErrorString(ncclResult_t);
ncclResult_t ncclGetUniqueId(ncclUniqueId *), ncclCommInitRank(ncclComm_t *, int, ncclUniqueId, int),
    ncclCommInitAll(ncclComm_t *, int, const int *), ncclCommDestroy(ncclComm_t), ncclCommFinalize(ncclComm_t), ncclCommCount(ncclComm_t, int *),
    ncclCommUserRank(ncclComm_t, int *), ncclGroupStart(void), ncclGroupEnd(void);
__CUDALINT_COLLECTIVE(ncclAllReduce, const void *, void *, size_t, ncclDataType_t, ncclRedOp_t)
__CUDALINT_COLLECTIVE(ncclReduceScatter, const void *, void *, size_t, ncclDataType_t, ncclRedOp_t)
__CUDALINT_COLLECTIVE(ncclReduce, const void *, void *, size_t, ncclDataType_t, ncclRedOp_t, int)
__CUDALINT_COLLECTIVE(ncclAllGather, const void *, void *, size_t, ncclDataType_t)
__CUDALINT_COLLECTIVE(ncclBroadcast, const void *, void *, size_t, ncclDataType_t, int)
__CUDALINT_COLLECTIVE(ncclBcast, void *, size_t, ncclDataType_t, int)
__CUDALINT_COLLECTIVE(ncclSend, const void *, size_t, ncclDataType_t, int)
__CUDALINT_COLLECTIVE(ncclRecv, void *, size_t, ncclDataType_t, int)
#ifdef __cplusplus
}
#endif
