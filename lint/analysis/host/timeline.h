// The host's view of the GPU. As the walk passes launches, copies and waits, this folder keeps the
// order of the work and what the host has waited for; once the walk is over, it answers what the
// timer and sync rules ask of that: what a timed interval holds, and what collides with what.
//
// Doubt always counts in the program's favour: work that may have finished is done, and work that
// may be ordered is ordered. The timeline also remembers where the doubt came from; see pending.h.
#pragma once

#include "analysis/host/streams.h"

// `a` is the path on which the condition holds.
Timeline timeline_join(Symbols *s, const Sym *condition, const State *a, const State *b);

// Notes a call that creates the context if there is none yet.
void timeline_use_context(Walker *w, Place place, const char *function);

// Queues the work, or adds it to the graph being captured and returns NULL. Its `after` may name
// work that it waits for besides what its stream implies.
const Work *timeline_issue(Walker *w, Work work);

void timeline_wait_for_stream(Walker *w, const Call *call, Stream stream);
void timeline_wait_for_device(Walker *w, const Call *call);
void timeline_wait_for_work(Walker *w, const Call *call, const Work *work);

// Waits for what the work is ordered after, but not for the work itself. Where that depends on
// whether memory from elsewhere is pinned, it is a gap.
void timeline_wait_for_predecessors(Walker *w, const Call *call, const Work *work, bool is_certain);

// For code in sight that waits or not by what only a run could tell, such as a query or a thread's join.
void timeline_may_finish(Walker *w, const Work *work);
void timeline_may_finish_all(Walker *w, Bitset works);
void timeline_may_drain_stream(Walker *w, Stream stream);
void timeline_may_drain(Walker *w);

// For code out of sight. What it leaves undecided is a gap.
void timeline_pass_unseen(Walker *w, Place place, Unseen unseen);
void timeline_pass_unseen_in_stream(Walker *w, const Call *call, Stream stream);

// The work and all that it is ordered after.
Bitset work_with_predecessors(Arena *arena, const Work *work);

// The work captured into a graph.
typedef struct {
    Uses uses;
} Graph;

Graph *graph_of(Walker *w, const Sym *handle);
