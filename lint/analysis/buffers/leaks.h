// CUDA memory that is never released.
#pragma once

#include "analysis/buffers/slots.h"

typedef enum {
    LEAK_NONE,
    LEAK_LOCAL,        // its address dies with a function other than main, and no path releases it
    LEAK_EARLY_RETURN, // that function releases it, but has a way out before that which is no error exit
    LEAK_MEMBER,       // its class releases other members, and nothing releases this one
} LeakKind;

typedef struct {
    LeakKind kind;
    Site exit;          // the early return
    Callee clean_up;    // that releases the other members
    bool is_negligible; // it is a few bytes, or main makes the allocation this once and no more
} Leak;

// For a NEW_BUFFER event.
Leak find_leak(const Trace *trace, const Event *allocation);
