// How far the work goes along an axis of the grid: by the kernel's guard, such as `i < n`, and by the
// size that the host divided to get the grid.
#pragma once

#include "analysis/device/kernel.h"

// The kernel goes up to `size`, each block takes `per_block` of that, and all blocks `covered`.
typedef struct {
    int axis;    // 0 to 2
    Place guard; // no node if it is the buffer that tells the size
    const Step *step;
    const Sym *size;
    const Sym *per_block;
    const Sym *covered;
    bool bounds_loop; // the guard is the condition of a loop that steps past the grid by a fixed distance
} Extent;

typedef VEC(Extent) Extents;

// One for each size that a guard on an access compares the axis's index with, in program order.
Extents guarded_extents(const Kernel *kernel, int axis);

// `ceil(size / divisor)`
typedef struct {
    const Sym *size;
    const Sym *divisor;
} Rounding;

// Both are NULL unless the number of blocks is a quotient that was rounded up.
Rounding rounded_up_from(Symbols *s, const Sym *blocks);

// settled.c. A comparison that the launch decides for all threads leaves no guard on any step.
void note_if_settled(Symbols *s, KernelRun *run, Place place, Operator op, const Sym *left, const Sym *right);

// Whether a thread for which the comparison came out the other way would not make the step.
bool settled_governs(const KernelRun *run, const Settled *comparison, const Step *step);

// rest.c. Whether the kernel, the host or another launch sees to what lies beyond `covered`.
bool is_rest_handled(const Kernel *kernel, const Extent *extent);
