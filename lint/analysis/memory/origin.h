// Where a buffer came from, and who has had its address since.
#pragma once

#include "analysis/kernel_run.h"

// Each has its own function for giving memory back.
typedef enum {
    ALLOCATOR_DEVICE, // managed and pitched memory too
    ALLOCATOR_PINNED,
    ALLOCATOR_ARRAY,
    ALLOCATOR_MALLOC,
    ALLOCATOR_NEW,
} Allocator;

static inline Allocator allocator_of(ObjectKind kind)
{
    if (kind == OBJECT_HEAP)
        return ALLOCATOR_MALLOC;
    return kind == OBJECT_PINNED ? ALLOCATOR_PINNED : ALLOCATOR_DEVICE;
}

// What it says of later events holds if it happened on any path.
typedef struct Origin {
    Allocator allocator;
    const char *function;
    Argument bytes;           // absent unless the call takes one count of bytes
    Site output;              // the argument that says where the pointer goes, if there is one
    size_t position;          // in Trace.events
    const Activation *holder; // the outermost call that has had it in a local variable
    bool is_kept;             // its address went where the walk may lose track of it
    bool may_be_released;
    size_t unseen_writes_from; // the position from which code out of sight may have written it
} Origin;

typedef struct {
    Allocator allocator; // the one whose memory the function takes back
    const char *function;
    Argument pointer;
} Release;

// The key of the part of a buffer's contents that is 1 on the paths that have released it.
#define RELEASED "(released)"

// Shows `visit` each object that the address may point into, whichever way its branches and loops went.
typedef void TargetVisitor(Object *target, void *context);
void each_target(const Sym *address, TargetVisitor *visit, void *context);

// For a visitor that does nothing new on a second visit. A value that went through many branches is a
// long chain of choices, and this follows each once.
typedef struct {
    Arena *arena;
    Map choices;
} Visits;

void each_new_target(const Sym *address, Visits *earlier, TargetVisitor *visit, void *context);
