// Making fixes, in memory. One fix may make another needless or possible, so they are made in
// rounds, with a new run after each, which fix/review.h judges. The settings must have `reviews_fixes`.
#pragma once

#include "driver/run.h"

typedef struct {
    const Source *original;
    Buffer text;  // like Source.written
    Buffer bytes; // in the original's encoding
} Revision;

typedef VEC(Revision) Revisions;

typedef struct {
    Revisions revisions; // sorted by path
    Report remaining;
    Arena *last_run; // holds `remaining` if anything was fixed
} Repair;

// `report` is run_lint's for `sources`. With `only_unsaved`, files on disk are not revised.
// Returns an error message, or NULL. Call repair_free in either case.
const char *repair_findings(Arena *arena, const Settings *settings, Sources *sources, const Report *report,
                            bool only_unsaved, Repair *repair);
void repair_free(Repair *repair);

// For fixes that another program is to make: withdraws from the report those that repair_findings
// would drop. Returns an error message, or NULL.
const char *review_offered_fixes(Arena *arena, const Settings *settings, Sources *sources,
                                 const Report *report);

// Replaces the file, unless it has changed since it was read. Returns an error message, or NULL.
const char *revision_save(Arena *arena, const Revision *revision);
