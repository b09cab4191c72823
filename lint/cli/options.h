// The command line.
#pragma once

#include "driver/settings.h"

#include <stdio.h>

typedef enum {
    COMMAND_LINT,
    COMMAND_RULES,
    COMMAND_EXPLAIN,
    COMMAND_SERVER,
    COMMAND_DUMP_IR,
    COMMAND_HELP,
    COMMAND_VERSION,
} Command;

typedef enum {
    FORMAT_FULL,
    FORMAT_CONCISE,
    FORMAT_JSON,
    FORMAT_SARIF,
    FORMAT_GITHUB,
    FORMAT_GITLAB,
} FormatKind;

typedef enum {
    COLOUR_AUTO,
    COLOUR_ALWAYS,
    COLOUR_NEVER,
} ColourChoice;

typedef struct {
    Command command;
    Settings settings;
    FormatKind format;
    ColourChoice colour;
    Severity fail_on;
    const char *output;
    const char *stdin_filename;
    const char *baseline;
    const char *write_baseline;
    bool reads_stdin;
    bool fix;
    bool diff;
    bool strict;
    bool coverage;
    bool exit_zero;
    bool quiet;
} Options;

// Returns an error message, or NULL.
const char *parse_options(Arena *arena, int count, char **arguments, Options *options);
void print_usage(FILE *out);
