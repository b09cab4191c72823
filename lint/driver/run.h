// One whole run: paths in, findings out.
#pragma once

#include "driver/settings.h"
#include "report/finding.h"

// Returns an error message when the run cannot start, else NULL.
const char *run_lint(Arena *arena, const Settings *settings, Sources *sources, Report *report);
