// Stands in for: nvml.h
// Also has: nvml[A-Z]* NVML_*
// Which return: nvmlReturn_t
#pragma once

#include <stand_in/room.h>

#include <cuda_runtime.h>

typedef enum { NVML_SUCCESS, __CUDALINT_ROOM(nvmlReturn_t) } nvmlReturn_t;
typedef struct nvmlDevice_st *nvmlDevice_t;
const char *nvmlErrorString(nvmlReturn_t);
