// A file of accepted findings. Its paths are relative to its own directory.
#pragma once

#include "control/config.h"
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

// Accepts the report's findings. An old entry stays if this run could not have reported it: its file is
// not among the resolved `linted` paths or was not analysed, its rule is off, or it is pedantic. Only a
// baseline or an empty file is overwritten.
const char *baseline_write(Arena *arena, const char *path, const Report *report, Configs *configs,
                           const Strings *linted, size_t *kept_count);

// Removes one finding for each entry that has a match. Returns how many that is.
size_t baseline_subtract(Arena *arena, const Baseline *baseline, Findings *findings);
