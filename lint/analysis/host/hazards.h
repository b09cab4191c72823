// Whether two uses of memory collide, and which pending GPU work a host access collides with.
#pragma once

#include "analysis/host/pending.h"

// True only when they provably share a byte and one of them writes it.
bool uses_conflict(const Trace *trace, const Use *a, const Use *b);

// Whether one run of the program makes both uses, each under its guards, where uses_conflict compares them.
bool uses_can_meet(const Trace *trace, const Use *a, const Guard *a_guards, const Use *b,
                   const Guard *b_guards);

typedef struct {
    const Work *work; // NULL when there is no hazard
    const Use *use;
    bool is_by_kernel; // on memory that both sides address, as opposed to a copy's or MPI's buffer
    bool is_staged;    // a copy with pageable memory, which the driver is done with on return
    Grounds grounds;
} Hazard;

// The pending work that a TOUCH event collides with. Only the first access that one missing wait
// exposes has a hazard.
Hazard hazard_of(const Trace *trace, const Event *event);
