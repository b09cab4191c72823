// Stands in for: nvjpeg.h
// Also has: nvjpeg[A-Z]* NVJPEG_*
// Which return: nvjpegStatus_t
#pragma once

#include <stand_in/room.h>

#include <cuda_runtime.h>

typedef enum { NVJPEG_STATUS_SUCCESS, __CUDALINT_ROOM(nvjpegStatus_t) } nvjpegStatus_t;
#define NVJPEG_MAX_COMPONENT 4
typedef struct { unsigned char *channel[NVJPEG_MAX_COMPONENT]; size_t pitch[NVJPEG_MAX_COMPONENT]; } nvjpegImage_t;
