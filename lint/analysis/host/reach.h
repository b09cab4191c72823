// What a call of the host can reach, judged by its arguments, when its body is not walked.
#pragma once

#include "analysis/walk/walker.h"

Unseen reach_of_unseen_call(Walker *w, const Call *call);

// Records a gap if the call is handed host memory that a pending copy writes, and no stream to wait for.
void note_unseen_access(Walker *w, const Call *call);

// For a function of a system's library, with its TRAIT bits. It may wait only if it is given
// something of the GPU's, or code that may.
bool library_call_may_wait(Walker *w, const Call *call, unsigned traits);

// Whether it looks at what the argument points to, rather than keeping or printing the address.
bool reads_through(const Call *call, unsigned traits, size_t index);
