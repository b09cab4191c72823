// The command line of cudalint-verify.
#pragma once

#include "support/text.h"

typedef struct {
    Strings targets; // rules and folders
    const char *fixtures;
    const char *recorded;
    const char *output;
    const char *nvcc; // NULL: look for it
    size_t runs;
    size_t jobs;
    double timeout;
    bool is_control;
    bool merges; // into the results that `output` holds
    bool wants_help;
    bool wants_version;
} Options;

extern const char USAGE[];

// Returns NULL, or what is wrong with the arguments.
const char *options_parse(Arena *arena, int count, char **arguments, Options *options);
