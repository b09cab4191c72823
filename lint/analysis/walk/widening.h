// Turning what a loop changes into LOOP atoms, so that one walk of the body stands for any trip.
#pragma once

#include "analysis/walk/walker.h"

typedef struct {
    Walker *walker;
    Loop *loop;
    uint32_t first_object; // objects from this id on were created inside the loop
    bool looks_back;       // the other memory is that of the trip before, not of the trip after
    bool changed;
} Widening;

// `head` with a LOOP atom for each value that differs in `other`. Where `head` already has one,
// the atom learns its next value instead.
Memory widen(Widening *widening, Memory head, Memory other);

// Gives the scalar locals that the loop assigns their atoms up front, which saves a walk.
void widen_assigned(Widening *widening, const Node *node);
