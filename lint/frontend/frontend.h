// The only door to libclang: a source file goes in, its IR comes out.
#pragma once

#include "ir/unit.h"
#include "support/source.h"

typedef struct {
    const char *toolkit;         // the CUDA Toolkit's root
    const char *cache_directory; // NULL: keep nothing
} Frontend;

typedef struct {
    const char *path; // resolved
    Strings flags;    // as clang spells them
} ParseJob;

// `cuda_path` is the user's choice of toolkit, or NULL. Returns an error message, or NULL.
const char *frontend_init(Arena *arena, Frontend *frontend, const char *cuda_path);

// Returns NULL and sets `error` when the file cannot be parsed at all.
Unit *frontend_lower(Arena *arena, const Frontend *frontend, Sources *sources, const ParseJob *job,
                     const char **error);
