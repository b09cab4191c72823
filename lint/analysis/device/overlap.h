// A loop whose start depends on the thread, but whose threads still pass over the same elements.
#pragma once

#include "analysis/device/kernel.h"

typedef enum {
    OVERLAP_BY_STEP,    // the counter steps onto the start of another thread
    OVERLAP_BY_ADDRESS, // it is the address, and not the counter, that starts at the index
    OVERLAP_BY_WARPS,   // the counter starts at the lane, so all warps have the same starts
} OverlapKind;

// Threads that differ in `index` alone pass through the same elements.
typedef struct {
    const Kernel *kernel;
    const Loop *loop;
    const Sym *step;
    int axis;
    const Atom *index; // that of the axis, or a remainder of it such as the lane
    unsigned axes;     // all along which the two threads differ
    const Step *access;
    OverlapKind kind;
} Overlap;

// `loop` is NULL if there is none.
Overlap find_overlap(const Kernel *kernel);

// repeats.c. The axis's index, if the next thread or block along it makes the very same store on an
// earlier trip, for half of the trips or more. Else NULL.
const Atom *repeating_index(const Kernel *kernel, const Loop *loop, const Step *store, int axis);

// A global store in the loop that each warp of a block makes to the same elements, or NULL.
const Step *store_of_every_warp(const Kernel *kernel, Body body, const Atom *lane);
