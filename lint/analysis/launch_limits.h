// Launches whose geometry the device, or the kernel's own __launch_bounds__, refuses.
#pragma once

#include "analysis/trace.h"

typedef enum {
    LIMIT_NONE,
    LIMIT_BLOCK,         // in all, or along `axis`
    LIMIT_LAUNCH_BOUNDS, // the kernel's own
    LIMIT_GRID,
    LIMIT_EMPTY,
    LIMIT_SWAPPED, // the block is the count of blocks, which grows with the data
    LIMIT_FLOOR,   // the block is the larger of a size and the limit, where the smaller was meant
} LimitKind;

typedef struct {
    LimitKind kind;
    bool of_grid;
    int axis; // -1 for all three together
    const Sym *size;
    int64_t limit;
    bool is_certain; // else the size is the data's, and nothing holds it within the limit
    bool fits_if_swapped;
} Breach;

Breach find_breach(const Trace *trace, const Event *event);

// Whether a later call on some path, or code out of sight, may read the error of the LAUNCH event.
bool may_check_launch(const Trace *trace, const Event *event);

// The bytes of dynamic shared memory that the kernel may have, if the launch asks for more; else 0.
int64_t exceeded_shared_allowance(const Trace *trace, const Launch *launch);
