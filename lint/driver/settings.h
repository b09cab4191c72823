// What a run is asked to do, whoever asks: the command line or the language server. A zeroed
// value with `paths` and `jobs` set runs the rules that each file's configuration selects.
#pragma once

#include "analysis/analysis.h"
#include "control/config.h"
#include "support/source.h"

typedef struct {
    Strings paths;
    Strings compiler_flags; // they follow those of the configuration
    const char *cuda_path;  // as the user wrote it, which may be "none"
    const char *database;   // the directory of compile_commands.json, or NULL
    int jobs;
    bool no_cache;
    bool verbose;
    bool show_progress; // standard error is a terminal

    Bitset rules; // indices in the registry
    Wrappers wrappers;

    // Says which paths are excluded, and each file's extra flags. run_lint sets it.
    Configs *configs;
} Settings;
