// Where precompiled headers are kept.
#pragma once

#include "support/map.h"

// The preludes that this process has found sound, so that it checks each once.
typedef struct {
    Arena *arena;
    Map keys;
} CheckedHeaders;

typedef struct {
    const char *directory; // NULL: keep nothing
    CheckedHeaders *checked;
} HeaderCache;
