// One .cudalint.yaml.
#pragma once

#include "analysis/analysis.h"
#include "control/pattern.h"
#include "control/selection.h"

typedef struct {
    Selector selector;
    Severity severity;
} SeverityChoice;

typedef struct {
    Patterns paths;
    Selectors rules;
} PathIgnore;

// A zeroed value stands for no file.
typedef struct {
    const char *path;
    Selection selection;
    bool is_pedantic;
    VEC(SeverityChoice) severities;
    Patterns excludes;
    VEC(PathIgnore) path_ignores;
    Strings flags;
    Wrappers wrappers;
} Config;

// Returns an error message that begins with the place, or NULL.
const char *config_read(Arena *arena, const char *path, Config *config);
