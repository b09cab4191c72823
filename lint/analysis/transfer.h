// Copies, fills and pitched allocations, in one form for every API. Each Argument is as the
// program gave it, in the units that the API asks for.
#pragma once

#include "analysis/kernel_run.h"

typedef struct {
    Argument pointer; // or the CUDA array
    Argument pitch;
    Argument rows_per_slice;
    Argument x;
    Argument y;
    Argument z;
    bool is_array;
} TransferSide;

typedef enum {
    DIRECTION_UNKNOWN,
    DIRECTION_HOST_TO_HOST,
    DIRECTION_HOST_TO_DEVICE,
    DIRECTION_DEVICE_TO_HOST,
    DIRECTION_DEVICE_TO_DEVICE,
} Direction;

typedef struct {
    const char *function;
    int dimensions; // 1 to 3; a flat transfer has only a width
    bool is_fill;   // then there is no source
    Direction direction;
    TransferSide destination;
    TransferSide source;
    Argument width;
    Argument height;
    Argument depth;
    int64_t width_unit; // bytes per unit of `width`; 0 for the elements of an array
} Transfer;

typedef struct Allocation {
    const char *function;
    const Object *object;
    Argument width; // bytes; for a CUDA array, elements
    Argument height;
    Argument depth;
    const Sym *pitch; // NULL for a CUDA array
} Allocation;
