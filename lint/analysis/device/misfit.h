// A grid whose size does not follow from the work, and blocks of one thread.
#pragma once

#include "analysis/device/extent.h"

// With the meaning of `given`.
typedef enum {
    MISFIT_NONE,
    MISFIT_SHORT,         // the size that the grid was made for
    MISFIT_SWAPPED,       // the same, which is the size of another axis
    MISFIT_FLATTENED,     // the same, which is the size of two axes together
    MISFIT_WIDER_BLOCKS,  // the number of elements in a block that the grid was made for
    MISFIT_CAPPED,        // the most blocks
    MISFIT_FIXED,         // the blocks, whatever the size is
    MISFIT_COUNTS_THREADS // the number of blocks
} MisfitKind;

typedef struct {
    MisfitKind kind;
    Extent extent;
    const Sym *given;
    bool needs_large_input;
} Misfit;

Misfit find_misfit(const Kernel *kernel);

// The store to an element of the block's own, or the call that sees to it, if each of very many blocks has
// one thread. Else NULL.
const Step *store_of_one_thread_blocks(const Kernel *kernel);

// Whether the kernel has no loop and is launched once, beside others that are launched again and again.
bool is_one_off_set_up(const Kernel *kernel);
