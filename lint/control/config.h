// The .cudalint.yaml files of a run. The nearest one at or above a file applies to it.
#pragma once

#include "support/text.h"

typedef struct Configs Configs;

// Both take a resolved path, and NULL for no configuration. They read files on first use, and keep
// an error for the end of the run, so ask about a path in the main process before a worker does.
bool configs_exclude(Configs *configs, const char *path); // a file or a directory
Strings configs_flags(Configs *configs, const char *path);
