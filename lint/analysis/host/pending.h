// What is still running at a point of a finished trace, and how sure that is.
#pragma once

#include "analysis/trace.h"

typedef enum {
    CERTAINTY_PLAIN,
    CERTAINTY_CONDITIONAL, // only on the paths that skip a wait, which the program may never take
    CERTAINTY_UNDECIDED,   // an unseen call may have waited
    CERTAINTY_FINISHED,
} Certainty;

// Why work counts as still running.
typedef struct {
    Certainty certainty;
    const Wait *skipped; // the wait that not all paths pass, or NULL
    const Event *unseen; // the call that leaves it undecided, or NULL
} Grounds;

typedef struct {
    Bitset plain;     // nothing has waited for it
    Bitset sure;      // the same, and what a skipped wait leaves
    Bitset undecided; // the rest of what no code in sight has waited for
    const Wait *skipped;
    bool is_conditional;
} Pending;

// Conditions that also hold `since` an earlier point, such as a timer's start, are taken to have
// nothing to do with a wait that was skipped in between.
Pending pending_at(const Trace *trace, const Event *event, const Guard *since);

Grounds grounds_for(const Trace *trace, const Pending *pending, const Work *work);

// The same for one piece of work at an event.
Grounds grounds_at(const Trace *trace, const Event *event, const Work *work);

// Whether the marker waits for work that takes time and is still pending at the event.
bool is_held_up(const Trace *trace, const Event *event, const Work *marker);

// Whether a wait put before the event could hang: a kernel, a callback or a stream may be waiting
// until the host sets a flag.
bool waiting_may_hang(const Trace *trace, const Event *event);

// Whether the kernel loads a flag again and again that something outside it must set.
bool polls_a_flag(const Work *work);

bool stream_is_destroyed_before(const Trace *trace, Stream stream, const Event *event);
