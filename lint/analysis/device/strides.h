// A kernel whose neighbouring threads are rows apart in global memory, while another axis runs along the
// rows.
#pragma once

#include "analysis/device/kernel.h"

typedef struct {
    const Step *access;
    const Sym *distance; // between neighbouring threads, in elements
    int axis;            // along which the elements are adjacent
} Stride;

// `access` is NULL unless exchanging that axis with threadIdx.x would help some accesses and harm none.
Stride find_crossed_axes(const Kernel *kernel);
