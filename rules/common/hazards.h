// Whether two uses of memory collide, and the finding for a host access that collides with GPU work.
#pragma once

#include "rules/common/work.h"

// True only when they provably share a byte and one of them writes it.
bool uses_conflict(const Check *check, const Use *a, const Use *b);

typedef struct {
    const Work *work; // NULL when there is no hazard
    const Use *use;
    bool is_by_kernel; // on memory that both sides address, as opposed to a copy's or MPI's buffer
} Hazard;

// The pending work that a TOUCH event collides with. Only the first access that one missing wait
// exposes has a hazard.
Hazard hazard_of(const Check *check, const Event *event);

// "'name'", or "this buffer".
const char *describe_buffer(const Check *check, const Object *object);

// Reports "the host reads 'h' while the copy is still writing it", with notes, help and fix.
Finding *report_hazard(Check *check, const Event *event, Hazard hazard, const char *memory);
