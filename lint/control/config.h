// The configuration of a run: the nearest .cudalint.yaml at or above each file, and what the
// command line says on top of it.
#pragma once

#include "control/config_file.h"

typedef struct {
    const char *file; // resolved; applies to every path instead of the nearest
    bool is_isolated; // no file applies
    bool is_pedantic;
    bool reviews_fixes; // then deselected rules run too, unreported: a fix must not break them either
    Selection selection;
    Patterns excludes;
} Overrides;

typedef struct Configs Configs;

Configs *configs_new(Arena *arena, const Overrides *overrides);

// Reads the files that apply to a path as the user wrote it.
void configs_prepare(Configs *configs, const char *path);

// The first error in a file that was applied so far, or NULL.
const char *configs_error(const Configs *configs);

// These take a resolved path. They read files on first use, and keep an error for the end of the
// run, so ask about a path in the main process before a worker does.
bool configs_exclude(Configs *configs, const char *path); // a file or a directory
const Config *configs_for(Configs *configs, const char *path);
Strings configs_flags(Configs *configs, const char *path);
const char *configs_directory(Configs *configs, const char *path); // where the flags' paths start
Bitset configs_selected(Configs *configs, const char *path);       // the rules that are to run

// The selected rules, without those that are ignored for this path.
Bitset configs_reported(Configs *configs, const char *path);
bool configs_pedantic(Configs *configs, const char *path);

// What the configuration gives the rule, or else `own`.
Severity configs_severity(Configs *configs, const char *path, size_t rule, Severity own);

// Whether any path asked about was excluded.
bool configs_have_excluded(const Configs *configs);
