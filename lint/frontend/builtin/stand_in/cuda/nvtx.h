// Stands in for: nvToolsExt.h nvToolsExtCudaRt.h nvtx3/nvToolsExt.h nvtx3/nvToolsExtCudaRt.h nvToolsExtCuda.h nvtx3/nvToolsExtCuda.h
// Also has: nvtx[A-Z]* NVTX_*
#pragma once

#ifdef __cplusplus
extern "C" {
#endif
typedef unsigned long nvtxRangeId_t;
int nvtxRangePushA(const char *), nvtxRangePop(void);
nvtxRangeId_t nvtxRangeStartA(const char *);
void nvtxRangeEnd(nvtxRangeId_t), nvtxMarkA(const char *), nvtxNameCudaStreamA(struct CUstream_st *, const char *),
    nvtxNameCudaEventA(struct CUevent_st *, const char *);
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
#ifdef __cplusplus
}
#endif
