// Speaking of GPU work, of its streams and buffers, and of how to wait for it.
#pragma once

#include "analysis/host/pending.h"
#include "check/check.h"

// "kernel 'blur'", "a graph", "'cublasSgemm'".
const char *describe_work(const Check *check, const Work *work);

// "the default stream", "non-blocking stream 'side'", "PyTorch's current stream".
const char *describe_stream(const Check *check, Stream stream);

// "'name'" as the source calls what the work uses, or "the buffer".
const char *describe_buffer(const Check *check, const Work *work, const Object *object);

// Adds a note at the work, and one at the call that leads to it from where `beside` is.
void note_work(Check *check, Finding *finding, const Work *work, Place beside, const char *what_it_does);

// "'finish'" or "code out of sight", for an UNSEEN event.
const char *describe_unseen(const Check *check, const Event *event);

// If an unseen call leaves the matter undecided, records the gap and returns true.
bool gives_up_on(const Check *check, Grounds grounds, const Work *work);

// Adds a note at the wait that is skipped, and lowers a finding that needs it to be.
void note_grounds(Check *check, Finding *finding, Grounds grounds);

// " on another GPU" if the work is not on the timeline's current device, else "".
const char *whereabouts(const Work *work, const Timeline *timeline);

// The narrowest call that waits for all of `works` and can be written at `place`, without its
// semicolon. The host is there at `event`.
const char *waiting_call(const Check *check, Bitset works, Place place, const Event *event);

// Advises that call, `when` completing "call cudaDeviceSynchronize() ...". Returns the statement if
// it is sure to wait for all of `works` and to return, else NULL.
const char *advise_waiting(Check *check, Finding *finding, Bitset works, Place place, const Event *event,
                           const char *when);
