// Finds, builds and measures pairs of a faulty program and its corrected twin.
#pragma once

#include "verify/machine.h"
#include "verify/options.h"
#include "verify/result.h"

typedef struct {
    const char *name;   // the folder's
    const char *folder; // resolved
    bool is_rule;       // it is among the fixtures, not a user's own
    const char *bad;    // the programs, once built
    const char *good;
    const char *failure; // of the build
} Pair;

typedef VEC(Pair) Pairs;

// Returns NULL, or which target is no pair.
const char *pairs_find(Arena *arena, const Options *options, Pairs *pairs);

// The compiler's complaints go to standard error.
void pairs_build(Runner *runner, const Options *options, const Machine *machine, Pairs *pairs);

Result pair_measure(Runner *runner, const Options *options, const Machine *machine, const Pair *pair);
