// What a piece of device code holds, with all that it calls, whether or not any thread gets there.
#pragma once

#include "analysis/replay/table.h"
#include "ir/program.h"
#include "support/cache.h"

enum {
    HOLDS_THREAD_X = 1 << 0, // and the next two bits for y and z
    HOLDS_BLOCK_X = 1 << 3,  // likewise
    HOLDS_BARRIER = 1 << 6,  // of a block or more
    HOLDS_WARP_BARRIER = 1 << 7,
    HOLDS_WARP_EXCHANGE = 1 << 8,
    HOLDS_SHARED = 1 << 9,
    HOLDS_GRID = 1 << 10, // a grid's group
    HOLDS_EXIT = 1 << 11, // a failed assertion, or a trap
    HOLDS_ATOMIC = 1 << 15,
    HOLDS_OTHER_WAIT = 1 << 16, // for a copy, or perhaps in code that is not understood
    HOLDS_MEETING = HOLDS_BARRIER | HOLDS_WARP_BARRIER | HOLDS_WARP_EXCHANGE,
    HOLDS_WAIT = HOLDS_BARRIER | HOLDS_WARP_BARRIER | HOLDS_OTHER_WAIT,
    // These are of the code itself, and not of what it calls.
    HOLDS_RETURN = 1 << 12, // or `goto`
    HOLDS_BREAK = 1 << 13,  // or `continue`, of a loop around it
    HOLDS_ASSIGNMENT = 1 << 14,
};

// What a call reaches.
typedef struct {
    Callee callee;
    const struct Builtin *builtin; // NULL if it has a body, or is not known
} CallTarget;

// It outlives the single replays.
typedef struct Surveys {
    Arena *arena;
    const Program *program;
    const Cache *cache; // of searches
    Table holdings;     // by node
    Table targets;      // by the function as it is declared
    Map builtins;       // by name
    Table programs;     // of PTX, by node
    Map work;           // spent on all the instances and launches of a kernel, by where it is written
} Surveys;

unsigned survey(Surveys *surveys, const Unit *unit, const Node *node);
const CallTarget *survey_target(Surveys *surveys, const Unit *unit, FunctionId id);
