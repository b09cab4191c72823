// A loop as the walk saw it. Its body is walked once for a general trip, in which every variable
// that the loop changes is a LOOP atom. A host loop that drives the GPU or a clock has its first
// few trips walked as they are before that.
#pragma once

#include "analysis/place.h"

typedef struct Loop {
    Place place;
    const struct Loop *outer;
    const Guard *guards;  // on entry
    size_t first_trips;   // how many were walked before the general one
    const Sym *condition; // of the general trip; NULL if the first trips were all
    const Atom *counter;  // the variable that the condition bounds, if it has a fixed step
    const Sym *trips;     // in all, if it does not leave early; NULL when unknown
    bool leaves_early;    // by `break`, `return` or `goto`
    VEC(Atom *) variables;
} Loop;

// What one trip adds to a LOOP atom, or NULL when that changes from trip to trip.
const Sym *loop_step(Symbols *s, const Atom *variable);

// What one trip adds to the value, or NULL when that is not the same on every trip.
const Sym *loop_stride(Symbols *s, const Loop *loop, const Sym *sym);

// Whether the value is computed from any variable of the loop.
bool loop_affects(const Loop *loop, const Sym *sym);

bool loop_contains(const Loop *outer, const Loop *inner);

// Fills in `counter` and `trips` from the condition.
void loop_count_trips(Symbols *s, Loop *loop);

// The same for a loop without a condition, from the guards that hold at the end of a trip.
void loop_count_trips_by_exit(Symbols *s, Loop *loop, const Guard *guards);
