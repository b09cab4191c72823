// Deciding which fixes may be offered. A rule proposes a fix from what it saw at one place; here it is
// held against everything that is known of the file, and against what a run finds once it is made.
#pragma once

#include "fix/edits.h"

// Those that edit a file that is neither under one of the resolved `named` paths nor in its repository.
void withdraw_foreign_fixes(Arena *arena, const Findings *findings, const Strings *named);

// Those that rest on, or edit, a function that was not checked in full.
void withdraw_fixes_near_gaps(Arena *arena, const Findings *findings, const Report *unsifted);

void withdraw_fixes_in(const Findings *findings, const char *path);

// The files in which the findings that have a fix lie, or have a note or an edit; sorted.
Strings files_of_fixes(Arena *arena, const Findings *findings);

// Whether the report has each of those findings.
bool shows_all_fixes(const Report *report, const Findings *findings);

// Compares the unsifted reports from before and after the batch's edits. It withdraws each fix that left
// its finding in place. If the edits drew a new finding, gap or notice, it returns the fixes that may
// be to blame.
Findings review_batch(Arena *arena, const Batch *batch, const Report *before, const Report *after);
