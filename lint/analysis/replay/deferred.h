// A value that was put off: an operation, and the values that it takes.
#pragma once

#include "analysis/replay/machine.h"

typedef enum {
    DEFERRED_LOAD,
    DEFERRED_CALCULATION,
    DEFERRED_SELECT,
    DEFERRED_SHUFFLE,
} DeferredKind;

// An operand takes less room than a Datum: most are deferred themselves.
typedef struct Deferred {
    uint8_t kind; // DeferredKind
    uint8_t operation;
    uint8_t format;
    uint8_t chain;
    bool is_known;
    bool has_strays;
    int32_t offset; // LOAD: into what was loaded
    int32_t size;
    Numbers numbers; // once it is known
    struct Deferred *a;
    struct Deferred *b;
    Action *action;         // the load or the shuffle
    const Threads *threads; // SELECT: those that take `a`; SHUFFLE: those that read a stray value
} Deferred;
