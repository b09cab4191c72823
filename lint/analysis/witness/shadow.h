// The latest writers of each piece of one region, to find the accesses that meet them.
#pragma once

#include "analysis/witness/readers.h"

enum {
    TOUCHES_PER_WORK = 16, // of a piece, in the replay's unit
};

typedef struct {
    Arena *arena;
    struct ShadowCell *cells;
    size_t capacity; // a power of two
    uint32_t stamp;  // cells with another are blank
    int shift;       // a piece has 2^shift bytes
    int64_t low;     // of all that was written
    int64_t high;
    size_t touches;
} Shadow;

typedef VEC(const Action *) Accesses;

// Forgets all, and makes room for the writes among the accesses, in pieces that none of them splits.
void shadow_reset(Shadow *shadow, const Accesses *accesses);

// `offset` is a byte that both reach. Returns whether the access's other threads are of interest.
typedef bool CollisionHandler(void *context, Deed writer, Deed access, int64_t offset);

// Shows the handler the writers that each of the threads meets. With `records`, the threads become writers.
void shadow_visit(Shadow *shadow, const Replay *replay, const Action *access, bool records,
                  CollisionHandler *handle, void *context);

// Those that make the access to some effect: a load's users, or else all. May be NULL.
static inline const Threads *effective_threads(const Action *access)
{
    return access->kind == ACTION_LOAD ? access->users : access->threads;
}

// Whether the thread reaches the byte in that action too.
bool also_reaches(const Action *access, int thread, int64_t offset);

// Of what two writes store at the offset.
Likeness compare_stored(Deed a, Deed b, int64_t offset);

// Whether the write gives the byte the value that the load's block had stored there before the load.
// LIKENESS_DIFFERENT if it had stored none.
Likeness compare_with_loaded(Deed write, Deed load, int64_t offset);
