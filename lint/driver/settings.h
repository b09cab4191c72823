// What a run is asked to do, whoever asks: the command line or the language server.
#pragma once

#include "analysis/analysis.h"
#include "support/source.h"

typedef struct {
    Strings paths;
    Strings compiler_flags;
    const char *cuda_path;
    Wrappers wrappers;
    Bitset rules; // indices in the registry
    int jobs;
} Settings;
