// The order of GPU work, and what the host has waited for.
//
// Doubt always counts in the program's favour: work that may have finished is done, and work that
// may be ordered is ordered. Only a wait records, besides, what it certainly waits for.
#pragma once

#include "analysis/walk/walker.h"

Timeline timeline_join(Symbols *s, const Sym *condition, Timeline a, Timeline b);

// An absent argument is the default stream.
Stream stream_of(Walker *w, Argument argument);

// Notes a call that creates the context if there is none yet.
void timeline_use_context(Walker *w, Place place, const char *function);

// Queues the work, or adds it to the graph being captured and returns NULL. Its `after` may name
// work that it waits for besides what its stream implies.
const Work *timeline_issue(Walker *w, Work work);

void timeline_wait_for_stream(Walker *w, const Call *call, Stream stream);
void timeline_wait_for_device(Walker *w, const Call *call);
void timeline_wait_for_work(Walker *w, const Call *call, const Work *work);

// Waits for what the work is ordered after, but not for the work itself.
void timeline_wait_for_predecessors(Walker *w, const Call *call, const Work *work, bool is_certain);
void timeline_may_drain_stream(Walker *w, Stream stream);
void timeline_may_drain(Walker *w);

// The work and all that it is ordered after.
Bitset work_with_predecessors(Arena *arena, const Work *work);

// The work captured into a graph.
typedef struct {
    Uses uses;

} Graph;

Graph *graph_of(Walker *w, const Sym *handle);
