// Stands in for: nvrtc.h
// Also has: nvrtc[A-Z]* NVRTC_*
// Which return: nvrtcResult
#pragma once

#include <stand_in/room.h>

#include <cuda_runtime.h>

typedef enum { NVRTC_SUCCESS, __CUDALINT_ROOM(nvrtcResult) } nvrtcResult;
typedef struct _nvrtcProgram *nvrtcProgram;
const char *nvrtcGetErrorString(nvrtcResult);
