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

// Both return an error message, or NULL.
const char *baseline_read(Arena *arena, const char *path, Baseline *baseline);

// Accepts the report's findings. Old entries stay for existing files that are not among the resolved
// `linted` paths, or that could not be analysed. Only a baseline or an empty file is overwritten.
const char *baseline_write(Arena *arena, const char *path, const Report *report, const Strings *linted,
                           size_t *kept_count);

// Removes one finding for each entry that has a match. Returns how many that is.
size_t baseline_subtract(Arena *arena, const Baseline *baseline, Findings *findings);
