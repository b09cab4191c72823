// The source files that a recording speaks of.
#pragma once

#include "measured/recording.h"

#include <time.h>

typedef struct {
    const char *path; // as it was asked for
    size_t index;     // in the recording, or NO_SOURCE
} KnownPath;

#define NO_SOURCE SIZE_MAX

typedef struct {
    Arena *arena;
    Recording *recording;
    VEC(KnownPath) known;
    const char *unreadable; // a CUDA source that the program names, and that is not here
} SourceTable;

// Adds the file, with the headers that it includes from beside it, since a kernel's code may be in those.
// Returns NO_SOURCE for one that is a compiler's or cannot be read. `built` is when its program was.
size_t source_index(SourceTable *table, const char *path, struct timespec built);

// Drops the folder that holds them all, which would differ on another machine.
void sources_shorten(Arena *arena, Recording *recording);
