// Copies that are right, but slow for their shape.
#pragma once

#include "analysis/pitch/sizes.h"

typedef struct {
    const Event *event;
    const Loop *loop;
    const Sym *width;      // of a row, in bytes
    const Sym *strides[2]; // of the destination and the source; NULL where there is no such side
} RowLoop;

// row_loop.c. `loop` is NULL unless one 2D copy or fill would do what the loop around the transfer does.
RowLoop find_row_loop(const Trace *trace, const Event *event);

typedef struct {
    const Sym *rows;
    const Sym *width; // a constant number of bytes
} NarrowCopy;

// `rows` is NULL unless very many rows of a few bytes pass between host and device.
NarrowCopy find_narrow_copy(Symbols *s, const Transfer *transfer);

// The MiB of a large copy within the device into a 3D array, else 0.
int64_t mebibytes_into_3d_array(Symbols *s, const Transfer *transfer);
