// What the lanes of a world have done to shared memory since their last barrier.
#pragma once

#include "analysis/races/races.h"

typedef struct {
    World *world;
    bool warps_are_guessed; // the real block may be one warp, or have its rows in other warps
    Map cells;
    Map readers; // by step: the lanes that go on to use what it loads
    size_t clock;
    size_t block_barrier_at;
    size_t warp_barrier_at[MOST_WARPS];
    size_t any_warp_barrier_at;
    bool overflows; // an index that nothing was made up for lay beyond its array
} Shadow;

typedef struct {
    const Object *object;
    Access first;
    Access second;
    size_t first_at; // by the shadow's clock
    bool is_contended;
} Conflict;

void shadow_block_barrier(Shadow *shadow);
void shadow_warp_barrier(Shadow *shadow, Lanes lanes);

// Records that the lanes perform the step, and returns whether that conflicts with an earlier one.
// `doubt` is that of the conditions which chose the lanes. Thread names go to `arena`.
bool shadow_access(Shadow *shadow, const Step *step, Lanes lanes, unsigned doubt, Arena *arena,
                   Conflict *conflict);

// readers.c: the lanes for which the result of the load may matter.
Lanes lanes_using_load(World *world, const Step *load);

static inline bool step_is_shared_access(const Step *step)
{
    return step->kind <= STEP_ATOMIC && points_to_shared(step->address);
}
