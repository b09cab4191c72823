// Which stream an argument means, and how two streams are ordered.
//
// A stream that the walk did not see created is supplied from elsewhere. It may be non-blocking, so
// it is not ordered with the default stream; but it may be the same as another such stream.
#pragma once

#include "analysis/walk/walker.h"

enum {
    LEGACY_HANDLE = 1,
    PER_THREAD_HANDLE = 2,
};

// An absent argument is the default stream.
Stream stream_of(Walker *w, Argument argument);

// The same for a library that was compiled apart: whatever this unit's flags, its null stream is the legacy
// one.
Stream library_stream_of(Walker *w, Argument argument);

// A stream that is ordered with every other, on every device.
Stream any_stream(Walker *w);

// The handle of PyTorch's current stream.
const Sym *current_framework_stream(Walker *w);
void select_framework_stream(Walker *w, const Sym *handle);

// The supplied stream in the innermost function on the way to the work that has one; failing that,
// PyTorch's, for work on a tensor; or NULL.
const StreamAtHand *stream_at_hand(Walker *w, const Work *work);

// For streams or events that the walk did not see created.
bool handles_may_be_same(Walker *w, const Sym *a, const Sym *b);

typedef bool StreamRelation(Walker *w, Stream earlier, Stream later);

// Whether work in `later` waits for earlier work in `earlier`.
StreamRelation streams_may_be_ordered;

// Whether the host, in waiting for `later`, waits for `earlier`.
StreamRelation stream_may_be_drained;
StreamRelation streams_may_share_a_device;

// Whether they are known to be on two devices.
bool streams_are_on_two_devices(Stream a, Stream b);
