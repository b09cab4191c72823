// Walks a program. Each host function that nobody calls gives one trace, and so does each host
// function and kernel that those walks did not reach.
#pragma once

#include "analysis/trace.h"
#include "ir/program.h"
#include "support/cache.h"

// A function of the user's that stands for one that the analysis knows.
typedef enum {
    WRAPPER_CLOCK,  // returns a clock reading
    WRAPPER_SYNC,   // waits for the device
    WRAPPER_LAUNCH, // queues work in the default stream, or in its stream argument
} WrapperKind;

typedef struct {
    const char *name;
    WrapperKind kind;
} Wrapper;

typedef VEC(Wrapper) Wrappers;

// The trace and all that it points to are freed when the handler returns.
typedef void TraceHandler(void *context, const Trace *trace);

// Whether a walk may begin at the function. Any function may be entered from another.
typedef bool RootFilter(void *context, Callee function);

void analyse_program(const Program *program, const Wrappers *wrappers, const Cache *cache,
                     RootFilter *may_start_at, TraceHandler *handle, void *context);
