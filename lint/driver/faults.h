// Loads the named paths and applies the rules. Each file is analysed with its neighbours in a worker,
// and the findings are cached.
#pragma once

#include "driver/settings.h"
#include "report/finding.h"

// Adds the findings of the reported files as the rules made them: unsorted, and with repeats.
// Returns an error message when the run cannot start, else NULL.
const char *find_faults(Arena *arena, const Settings *settings, Sources *sources, Report *report);
