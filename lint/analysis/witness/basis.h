// All that a search rests on, as one number: the kernel's code with all that it calls, and what the host
// gives it. Places in the text are no part of it, so it outlasts an edit elsewhere in the file, and is the
// same in every file that launches a header's kernel alike.
#pragma once

#include "analysis/replay/survey.h"
#include "analysis/trace.h"

typedef struct {
    uint64_t hash;
    // In the order in which they were met, which is the same wherever the hash is.
    VEC(Callee) functions;
    VEC(const Object *) buffers;
} Basis;

Basis basis_of_search(Arena *arena, const Trace *trace, const Event *launch);
