// Stands in for: cutensor.h cutensorMg.h
// Also has: cutensor[A-Z]* CUTENSOR*
// Which return: cutensorStatus_t
#pragma once

#include <stand_in/room.h>

#include <cuda_runtime.h>

typedef enum { CUTENSOR_STATUS_SUCCESS, __CUDALINT_ROOM(cutensorStatus_t) } cutensorStatus_t;
const char *cutensorGetErrorString(cutensorStatus_t);
