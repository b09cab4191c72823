// What a search leaves, and how that is kept in the cache. After an edit only the kernels that it changed
// are searched again.
#pragma once

#include "analysis/witness/basis.h"
#include "analysis/witness/witness.h"

typedef struct {
    Witnesses witnesses;
    Gaps gaps; // one with no activation is of the kernel as a whole
    size_t work;
} Outcome;

// Returns false if it has a place that the basis cannot name.
bool outcome_write(Writer *writer, const Basis *basis, const Outcome *outcome);
bool outcome_read(Arena *arena, Reader *reader, const Basis *basis, Outcome *outcome);
