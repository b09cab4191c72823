// What a run is asked to do, whoever asks: the command line or the language server. A zeroed
// value with `paths` and `jobs` set runs the rules that each file's configuration selects.
#pragma once

#include "control/baseline.h"
#include "control/config.h"

typedef struct {
    Strings paths;
    Strings compiler_flags; // they follow those of the configuration
    const char *cuda_path;  // as the user wrote it, which may be "none"
    const char *database;   // the directory of compile_commands.json, or NULL
    Overrides overrides;
    const Baseline *baseline; // findings to leave out, or NULL
    const char *measured;     // the path of a recording, or NULL
    int jobs;
    bool no_cache;
    bool verbose;
    bool show_progress; // standard error is a terminal

    // Limits; 0 means the default.
    int max_file_size; // MB
    int max_memory;    // MB
    int max_depth;
    int timeout; // seconds

    // Says which paths are excluded, and each file's extra flags. run_lint sets it.
    Configs *configs;
} Settings;

// The indices of the rules that the configuration of one of the files selects.
Bitset rules_for_files(Arena *arena, const Settings *settings, const Strings *files);
