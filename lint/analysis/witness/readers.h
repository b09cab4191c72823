// What reads a replay's log. Each reader adds its witnesses, whose places live as long as the replay.
#pragma once

#include "analysis/witness/order.h"
#include "analysis/witness/witness.h"

typedef struct {
    Arena *arena; // the replays'
    Witnesses witnesses;
    size_t work;         // in the replay's units
    const char *gave_up; // why, if a reader did
    // Signs that the kernel was not written for the scenario.
    bool reads_unwritten;
    bool has_overrun; // of an array of its own
    unsigned overrun_doubt;
} Evidence;

// One thread's part in an action.
typedef struct {
    const Replay *replay;
    const Action *action;
    int thread;
} Deed;

static inline int64_t offset_of(Deed part)
{
    return number_at(part.action->offset, part.thread);
}

// Other blocks may be watching what it changes.
static inline bool action_is_public(const Action *action)
{
    return (action->kind == ACTION_ATOMIC || (action->kind == ACTION_STORE && action->is_volatile)) &&
           action->region->space == SPACE_GLOBAL;
}

static inline bool action_draws_ticket(const Action *atomic)
{
    return atomic->accumulates && !(atomic->place.site.node->flags & NODE_DISCARDED);
}

// The end of a loop that waits for a flag or a lock.
static inline bool action_is_poll(const Action *action)
{
    return action->kind == ACTION_MAY_WAIT && action->place.site.node->kind == NODE_LOOP;
}

// evidence.c
Party party_of(Deed part);

// A witness whose parties, memory and doubts are those of the two. `first` may have no action.
Witness witness_from(WitnessKind kind, Deed first, Deed second);

// Its array is that of the write, and it holds wherever the two go.
Witness witness_of_signal(WitnessKind kind, Deed write, Deed signal);

// The last branch or loop before the action at which the two threads went different ways, or NULL.
const Action *split_between(const Replay *replay, const Action *action, int present, int absent);

bool shapes_grid(const KernelRun *run, const Atom *atom); // or its blocks

// How the threads that turned away at the split came to miss the action.
Parting parting_of(const Action *split, const Action *missed);

// The first of `threads` that is in `within` and not in `excluded`, or -1.
int first_thread_outside(const Threads *threads, const Threads *excluded, const Threads *within);

// causes.c
bool shares_place(const Witness *a, const Witness *b);
Witness *witness_of_same_cause(const Witnesses *witnesses, const Witness *witness); // or NULL

// Of two witnesses with one cause, the more harmful stays.
void evidence_add(Evidence *evidence, Witness witness);

// overhang.c: whether the grid was rounded up to a thread for each element along some axis, and along none by
// tiles.
bool has_thread_per_element(Scenario *scenario);

void read_races(Evidence *evidence, Order *order);                                        // races.c
void read_races_between(Evidence *evidence, const Replay *one, const Replay *other);      // block_races.c
void read_early_signals(Evidence *evidence, Order *order);                                // signals.c
void read_unfenced_tickets(Evidence *evidence, const Replay *replay);                     // fences.c
void read_unfenced_flags(Evidence *evidence, const Replay *writer, const Replay *reader); // fences.c
void read_mbarriers(Evidence *evidence, const Order *order);                              // mbarriers.c
void read_divergence(Evidence *evidence, const Replay *replay);                           // divergence.c
void read_grid_barriers(Evidence *evidence, const Replay *one, const Replay *other);      // divergence.c
void read_masks(Evidence *evidence, const Replay *replay);                                // masks.c
void read_unwritten(Evidence *evidence, const Replay *replay);                            // unwritten.c
void read_bounds(Evidence *evidence, const Replay *replay);                               // bounds.c
void read_grid_overhang(Evidence *evidence, const Replay *replay);                        // overhang.c
void read_bank_conflicts(Evidence *evidence, const Replay *replay);                       // banks.c
