// The command line of cudalint-verify.
#pragma once

#include "support/text.h"

typedef struct {
    Strings targets; // rules and folders
    const char *fixtures;
    const char *recorded;
    const char *output;
    const char *nvcc;      // NULL: look for it
    const char *recording; // the file for --record, or NULL
    char *const *command;  // the program to record, and its arguments; ends in NULL
    const char *cupti;     // NULL: look for it
    size_t runs;
    size_t jobs;
    double timeout;
    bool is_control;
    bool merges; // into the results that `output` holds
    bool wants_help;
    bool wants_version;
} Options;

extern const char USAGE[];

// One of the files that come with cudalint-verify.
const char *installed_file(Arena *arena, const char *name);

// Returns NULL, or what is wrong with the arguments.
const char *options_parse(Arena *arena, int count, char **arguments, Options *options);
