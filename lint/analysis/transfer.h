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
    bool is_symbol;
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
    bool is_view;   // a texture over pitched memory: it has only a source, and is no work
    bool is_async;
    bool is_between_peers;
    Direction direction;
    TransferSide destination;
    TransferSide source;
    Argument width;
    Argument height;
    Argument depth;
    Argument byte; // what a fill writes
    Argument kind; // the direction as it is written, if it is
    Argument stream;
    int64_t width_unit;   // bytes per unit of `width`; 0 for elements of a size that is not known
    bool counts_elements; // `width` does, rather than bytes
} Transfer;

typedef struct Allocation {
    const char *function;
    const Object *object;
    Argument width; // bytes; for a CUDA array, elements
    Argument height;
    Argument depth;
    const Sym *pitch;      // NULL for a CUDA array
    Argument pitch_output; // the address that it, or the cudaPitchedPtr with it, was stored at
    bool is_layered;       // `depth` counts layers or faces
} Allocation;

// Arithmetic that changes a byte pitch's unit: a division, or a step of a pointer to wider elements.
typedef struct {
    Argument pitched; // the operand with the pitch in it
    Argument other;   // the divisor or the pointer
    const Sym *result;
    int64_t element_size; // of the pointer; 0 for a division
} PitchUse;
