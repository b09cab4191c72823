// A buffer's release: by the wrong function, too early or twice.
#pragma once

#include "analysis/buffers/buffers.h"
#include "analysis/buffers/slots.h"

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
    const Slot *slot; // if that shows where the memory is from
} BadRelease;

// For a RELEASE event.
BadRelease judge_release(const Trace *trace, const Event *event);

typedef struct {
    const Object *buffer; // NULL if the event uses none that is gone
    const Event *release;
    bool may_be_reused; // an allocation since then may have been given its address
} StaleUse;

// A buffer that a WORK, TOUCH or RELEASE event uses, and that every path to it has released. Only the
// first such use of a buffer counts.
StaleUse stale_use(const Trace *trace, const Event *event);
