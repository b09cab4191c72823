// What tells a finding from the others, and stays the same when lines move.
#pragma once

#include "report/finding.h"
#include "support/map.h"

typedef struct {
    const char *path;     // relative to the root, or absolute
    const char *function; // the name of the one around it, or ""
    const char *code;     // its line without comments, blanks collapsed
    const char *context;  // a hash of the lines of its notes
    const char *fingerprint;
} Identity;

// One for each finding. All texts are valid UTF-8, and the fingerprints differ.
Identity *identify(Arena *arena, const Findings *findings, const char *root);

// 32 hexadecimal digits that depend on every character of `text` but its spaces.
const char *fingerprint_of(Arena *arena, const char *text);

// The name of the function whose parameters or body hold the place, or "". `tokens_by_path` saves work.
const char *function_at(Arena *arena, Map *tokens_by_path, Location location);
