// A buffer's release: by the wrong function, too early, twice or never.
#pragma once

#include "analysis/buffers/buffers.h"

typedef enum {
    BAD_RELEASE_NONE,
    BAD_RELEASE_FUNCTION, // it belongs to another allocator
    BAD_RELEASE_VARIABLE, // the address is a variable's
    BAD_RELEASE_INTERIOR, // it is past the buffer's start
} BadReleaseKind;

typedef struct {
    BadReleaseKind kind;
    Allocator due; // the allocator that the memory is from
    int64_t offset;
} BadRelease;

BadRelease judge_release(const Trace *trace, const Release *release);

typedef struct {
    const Object *buffer; // NULL if the event uses none that is gone
    const Event *release;
} StaleUse;

// A buffer that a WORK, TOUCH or RELEASE event uses, and that every path to it has released. Only the
// first such use of a buffer counts.
StaleUse stale_use(const Trace *trace, const Event *event);

// Whether the buffer's address dies with a function other than main, and no path releases it.
bool is_leaked(const Trace *trace, const Event *allocation);

// Whether main makes the allocation this once and no more, as far as the trace shows.
bool is_allocated_once(const Trace *trace, const Event *allocation);
