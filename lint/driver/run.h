// One whole run: paths in, findings out.
#pragma once

#include "driver/settings.h"
#include "report/finding.h"

// Applies each file's configuration, the NOLINT comments and the baseline, so the report holds
// just what the user is to see. Returns an error message when there can be no report, else NULL.
const char *run_lint(Arena *arena, const Settings *settings, Sources *sources, Report *report);
