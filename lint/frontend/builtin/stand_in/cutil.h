// Stands in for: cutil.h cutil_inline.h cutil_inline_runtime.h cutil_gl_inline.h
// Also has: cut[A-Z]* cutil[A-Z]*
// The helpers of NVIDIA's samples before CUDA 5.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CUDA_SAFE_CALL(call) ((call) ? exit(EXIT_FAILURE) : (void)0)
#define CUDA_SAFE_CALL_NO_SYNC CUDA_SAFE_CALL
#define CUFFT_SAFE_CALL CUDA_SAFE_CALL
#define cutilSafeCall CUDA_SAFE_CALL
#define cutilSafeCallNoSync CUDA_SAFE_CALL
#define cufftSafeCall CUDA_SAFE_CALL
#define CUT_SAFE_CALL(call) ((void)(call))
#define CUT_SAFE_MALLOC CUT_SAFE_CALL
#define cutilCheckError CUT_SAFE_CALL
#define CUT_CHECK_ERROR(message) CUDA_SAFE_CALL(cudaGetLastError())
#define cutilCheckMsg CUT_CHECK_ERROR
#define CUT_DEVICE_INIT(...) CUDA_SAFE_CALL(cudaSetDevice(0))
#define cutilDeviceInit CUT_DEVICE_INIT
#define cutilDeviceSynchronize cudaDeviceSynchronize
#define cutilDeviceReset cudaDeviceReset
#define CUT_EXIT(...) exit(EXIT_SUCCESS)
#define cutilExit CUT_EXIT

typedef enum { CUTFalse, CUTTrue } CUTBoolean;
CUTBoolean cutCreateTimer(unsigned *), cutDeleteTimer(unsigned), cutStartTimer(unsigned), cutStopTimer(unsigned),
    cutResetTimer(unsigned);
float cutGetTimerValue(unsigned), cutGetAverageTimerValue(unsigned);
int cutGetMaxGflopsDeviceId(void);
char *cutFindFilePath(const char *, const char *);
void cutFree(void *);
CUTBoolean cutCheckCmdLineFlag(int, const char **, const char *);
CUTBoolean cutGetCmdLineArgumenti(int, const char **, const char *, int *);
CUTBoolean cutGetCmdLineArgumentf(int, const char **, const char *, float *);
CUTBoolean cutGetCmdLineArgumentstr(int, const char **, const char *, char **);
CUTBoolean cutComparef(const float *, const float *, unsigned), cutComparei(const int *, const int *, unsigned);
CUTBoolean cutComparefe(const float *, const float *, unsigned, float);
CUTBoolean cutCompareL2fe(const float *, const float *, unsigned, float);
