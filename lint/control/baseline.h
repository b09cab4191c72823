// A file of accepted findings. Its paths are relative to its own directory.
#pragma once

#include "report/finding.h"

typedef struct {
    const char *rule;
    const char *path; // resolved
    const char *function;
    const char *code;
    const char *context;
} Accepted;

typedef struct {
    VEC(Accepted) entries;
} Baseline;

// Both return an error message, or NULL. Only a baseline or an empty file is overwritten.
const char *baseline_read(Arena *arena, const char *path, Baseline *baseline);
const char *baseline_write(Arena *arena, const char *path, const Findings *findings);

// Removes one finding for each entry that has a match. Returns how many that is.
size_t baseline_subtract(Arena *arena, const Baseline *baseline, Findings *findings);
