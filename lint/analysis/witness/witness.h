// Faults of a kernel's threads: races, barriers and masks that some threads miss, and accesses out of bounds.
// The search replays a few blocks of a few scenarios, and each file here reads those logs for one kind of
// fault. A witness is the launch and the threads that were seen to go wrong. One that rests on a choice of
// the scenario counts only if it shows for other choices too.
#pragma once

#include "analysis/replay/replay.h"

typedef enum {
    WITNESS_SHARED_RACE,    // `first` and `second` reach one element, in the log's order
    WITNESS_GLOBAL_RACE,    // likewise
    WITNESS_EARLY_SIGNAL,   // `second` signals that its block is done while `first` may still write
    WITNESS_UNFENCED,       // `second` signals to other blocks with no fence after the write of `first`
    WITNESS_LONE_WAIT,      // `first` waits for a flag on behalf of its block, and `second` reads on
    WITNESS_EARLY_USE,      // `second` uses memory that the asynchronous copy `first` is not done with
    WITNESS_EARLY_PHASE,    // `second` uses an mbarrier that `first` is still initialising
    WITNESS_DIVERGENCE,     // `second` waits at a barrier that `first` turned away from, at its place
    WITNESS_GRID_SKIPPED,   // `second` waits for the grid, and the block of `first` never does
    WITNESS_ABSENT_LANE,    // the mask of `second` names `first`, which turned away at its place
    WITNESS_UNNAMED_CALLER, // the mask of `second` leaves `second` out
    WITNESS_STRAY_VALUE,    // `second` shuffles from `first`, which takes no part; stored at the place of
                            // `first`
    WITNESS_UNWRITTEN,     // `second` reads a shared slot that nothing wrote; `first` would have, if it has a
                           // place
    WITNESS_OUT_OF_BOUNDS, // `second` reaches `element` of `length`
    WITNESS_SHARED_SIZE,   // likewise in dynamic shared memory, in bytes
    WITNESS_BANK_CONFLICT, // `second` takes `element` turns, in rows of `length` elements
} WitnessKind;

// What a thread does.
typedef struct {
    Place place;
    ActionKind action;
    int thread;
    int64_t block; // its rank in the grid
} Party;

// How much it matters on today's GPUs.
typedef enum {
    HARM_CERTAIN,
    HARM_POSSIBLE, // undefined, but it usually works
    HARM_NONE,
} Harm;

// How a thread came to miss a barrier.
typedef enum {
    PARTING_BRANCH,
    PARTING_LOOP,
    PARTING_JUMP,   // `break`, `continue` or `goto`
    PARTING_RETURN, // from a function that the kernel calls
    PARTING_EXIT,   // from the kernel
} Parting;

typedef struct {
    const char *name;
    int64_t value;
} NamedSize;

// The launch in which a fault was seen.
typedef struct {
    int64_t grid[3];
    int64_t block[3];
    bool is_shape_guessed;
    bool is_grid_guessed;
    VEC(NamedSize) sizes; // of the kernel's integer parameters, those that were chosen and size the launch
} Setting;

typedef struct {
    WitnessKind kind;
    Party first;
    Party second;
    Harm harm;
    const char *array;  // may be NULL
    bool has_two_names; // the first party reaches it through another pointer
    Space space;
    const Object *buffer; // the host's, if it is known
    Place loop;           // it has a node if `first` was in an earlier trip of this loop
    Place reading;        // of a slot that a thread which missed a barrier left unwritten
    Parting parting;
    int64_t element;
    int64_t length;
    bool is_contended;       // each of the two threads does both, so that no barrier would help
    bool is_length_inferred; // from the size that the grid was rounded up from
    unsigned address_doubt;  // Doubt bits
    unsigned path_doubt;
    const Setting *setting;
} Witness;

typedef VEC(Witness) Witnesses;

// With activations of its own, which its places share where they lie in one call.
Witness witness_copy(Arena *arena, Witness witness);

// Those of an EVENT_KERNEL. The search runs once for each, and tells the trace of its gaps.
const Witnesses *witnesses_of(const Trace *trace, const Event *launch);

static inline bool witness_is_in_one_warp(const Witness *witness)
{
    return witness->first.block == witness->second.block &&
           witness->first.thread / WARP_SIZE == witness->second.thread / WARP_SIZE;
}
