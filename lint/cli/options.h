// The command line.
#pragma once

#include "driver/settings.h"

typedef enum {
    COMMAND_LINT,
    COMMAND_HELP,
    COMMAND_VERSION,
    COMMAND_RULES,
    COMMAND_EXPLAIN,
    COMMAND_DUMP_IR,
} Command;

typedef struct {
    Command command;
    Settings settings;
    bool strict;
} Options;

// Returns an error message, or NULL.
const char *parse_options(Arena *arena, int count, char **arguments, Options *options);
const char *usage_text(void);
