// Work in two streams that nothing orders, on the same memory.
#pragma once

#include "analysis/host/pending.h"

typedef struct {
    const Work *earlier; // NULL when there is no race
    const Use *earlier_use;
    const Use *use;
    Grounds grounds;
} StreamRace;

// The race that the work of a WORK event is the later side of. Only the first that one missing
// dependency exposes has one. Races between the null stream and a supplied one are ignored_stream's.
StreamRace stream_race_of(const Trace *trace, const Event *event);

// Whether one is blocking, and the other is PyTorch's, which most programs leave as the legacy stream.
bool is_usually_ordered(Stream a, Stream b);

typedef enum {
    IGNORED_NOT,
    IGNORED_BESIDE_WORK, // `other`, in the supplied stream, uses the same buffer
    IGNORED_ALTOGETHER,  // the function puts nothing in the stream that it is given
    IGNORED_FOR_THIS,    // it uses the stream for other buffers
    IGNORED_UNKNOWINGLY, // under a framework whose stream the file never asks for
} Ignoring;

typedef struct {
    Ignoring how;
    Stream stream;
    const Operand *operand; // NULL for an event's record
    const Work *other;
    Grounds grounds;
} IgnoredStream;

// ignored_stream.c. The supplied stream that the work of a WORK event belongs in, if it is in the null
// stream.
IgnoredStream ignored_stream_of(const Trace *trace, const Event *event);
