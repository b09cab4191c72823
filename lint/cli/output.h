// Where a run's results go: the report or the patch, and the lines on standard error.
#pragma once

#include "cli/options.h"
#include "driver/repair.h"

// These return false after printing an error.
bool check_output_path(Arena *arena, const Options *options, const Report *report);
bool write_report(Arena *arena, const Options *options, const Report *report);
bool write_patch(Arena *arena, const Options *options, const Revisions *revisions);

// Also the gaps, if they fail the run or were asked for, and the report does not list them.
void tell_notices(Arena *arena, const Options *options, const Report *report);

// `fixed_count` is what --fix did, or what --diff would do.
void tell_summary(Arena *arena, const Options *options, const Report *report, size_t fixed_count);

// "1 file", "2 files"
const char *counted(Arena *arena, size_t count, const char *noun);
