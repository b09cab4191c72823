// Whether two uses of memory collide, and which pending GPU work a host access collides with.
#pragma once

#include "analysis/trace.h"

// True only when they provably share a byte and one of them writes it.
bool uses_conflict(const Trace *trace, const Use *a, const Use *b);

typedef struct {
    const Work *work; // NULL when there is no hazard
    const Use *use;
    bool is_by_kernel; // on memory that both sides address, as opposed to a copy's or MPI's buffer
} Hazard;

// The pending work that a TOUCH event collides with. Only the first access that one missing wait
// exposes has a hazard.
Hazard hazard_of(const Trace *trace, const Event *event);
