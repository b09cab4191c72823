// What each function of a unit names and does, read from its body without walking it.
#pragma once

#include "ir/program.h"

struct Api;

enum {
    TRAIT_GPU = 1 << 0,
    TRAIT_CLOCK = 1 << 1,
    TRAIT_ASYNC = 1 << 2, // it starts a copy that the host or another stream must wait for
    TRAITS_OF_CALLERS = TRAIT_GPU | TRAIT_CLOCK | TRAIT_ASYNC,

    TRAIT_KNOWN = 1 << 3,          // the API table says what it does
    TRAIT_TAKES_GEOMETRY = 1 << 4, // a parameter is the block of one of its launches
};

typedef struct {
    Import what; // a function, whether it is imported or not, or an imported variable
    const Node *node;
} Mention;

typedef struct Mentions {
    VEC(Mention) all;
    unsigned traits;
} Mentions;

// By FunctionId. `api_index` is api_find's, and lives in `arena`.
Mentions *unit_mentions(Arena *arena, Map *api_index, const Unit *unit);
unsigned traits_of_api(const struct Api *api);
