// Faults in how the threads of a block wait for each other. Each comes with a witness: two threads
// that were seen to go wrong when the kernel's steps were replayed with concrete numbers.
#pragma once

#include "analysis/races/world.h"

typedef struct {
    const Step *step;
    Thread thread;
} Access;

// Two accesses to one place in shared memory, with no barrier between. At least one writes.
typedef struct {
    const Object *object;
    Access first; // in program order
    Access second;
    const Loop *loop;  // set if `first` was in an earlier trip of it
    bool is_contended; // every thread does both, so that no barrier would help
    bool is_alone;     // with a barrier before `second`, the object had no other race
} Race;

typedef VEC(Race) Races;

// At most one for each shared variable.
Races find_races(Arena *arena, Symbols *symbols, const Event *launch);

// A block barrier that one thread reaches and another, which has not exited, does not.
typedef struct {
    const Step *barrier;
    const Guard *guard; // on which they disagree
    Thread waiting;
    Thread absent;
    bool needs_some_input; // they agree for other sizes or data
} Divergence;

typedef VEC(Divergence) Divergences;

// One for each condition, with the first barrier that it governs.
Divergences find_divergences(Arena *arena, Symbols *symbols, const Event *launch);
