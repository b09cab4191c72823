// The only door to libclang: a source file goes in, its IR comes out.
#pragma once

#include "frontend/header_cache.h"
#include "ir/unit.h"
#include "project/resolve.h"
#include "source/source.h"

typedef struct {
    const char *toolkit;         // the CUDA Toolkit's root; NULL: the built-in declarations
    const char *cache_directory; // NULL: keep nothing
    // Set by frontend_init, and good for one run.
    Tree *tree;
    CheckedHeaders *checked_headers;
} Frontend;

typedef struct {
    const char *path;             // resolved
    Strings flags;                // as clang spells them
    const char *why_no_instances; // NULL, or templates are taken as they are written
} ParseJob;

// `cuda_path` is the user's choice of toolkit, "none", or NULL. Returns an error message, or NULL.
const char *frontend_init(Arena *arena, Frontend *frontend, const char *cuda_path);

// Changes whenever the same inputs may give another unit: with the frontend's sources, libclang
// and the installed headers. Neither this nor frontend_includes_unchanged calls libclang.
const char *frontend_version(Arena *arena, const Frontend *frontend);

// Returns NULL and sets `error` when the file cannot be parsed at all.
Unit *frontend_lower(Arena *arena, const Frontend *frontend, Sources *sources, const ParseJob *job,
                     const char **error);

// Whether each #include of a unit that `job` gave earlier would still lead to the same file.
bool frontend_includes_unchanged(Arena *arena, const Frontend *frontend, const ParseJob *job,
                                 const Unit *unit);

// Whether a header that is not the project's is quick to read: the system's, CUDA's, or one with a stand-in.
bool frontend_knows_header(Arena *arena, const char *name);
