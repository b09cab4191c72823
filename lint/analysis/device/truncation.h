// A grid that is a quotient rounded down, and so stops short of the last elements.
#pragma once

#include "analysis/device/extent.h"

// Its size is NULL if there is none.
Extent find_truncation(const Kernel *kernel);

// Whether the size is a setting whose default the blocks divide, so that the program works as it comes.
bool has_dividing_default(Symbols *s, const Extent *extent);

// Whether its blocks work through shared memory, and so take a whole tile or none.
bool works_in_tiles(const Kernel *kernel);

// Whether, in every launch whose grid the division gives, the threads of one more block would each
// either take an element of their own or do nothing.
bool may_add_block(const Trace *trace, Site division, int axis);
