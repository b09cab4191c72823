// What a piece of code may do, with all that it calls. The walk uses it to skip what cannot
// matter, and it outlives the single walks.
#pragma once

#include "analysis/analysis.h"

enum {
    EFFECT_GPU = 1 << 0,
    EFFECT_CLOCK = 1 << 1,
    EFFECT_UNKNOWN = 1 << 2, // calls something that is not visible
    EFFECT_INDIRECT = 1 << 3,
    EFFECT_WRITES_GLOBALS = 1 << 4,
    EFFECT_THREADS = 1 << 5, // reads its place in the grid, or uses shared memory
    EFFECT_TIMELINE = EFFECT_GPU | EFFECT_CLOCK | EFFECT_INDIRECT,
};

typedef struct {
    unsigned effects;
    size_t size; // in nodes
} Summary;

// What a call reaches: a row of the API table, or else a function, with or without a body.
typedef struct {
    Callee callee;
    const struct Api *api;
} Resolution;

typedef struct {
    const Unit *unit;
    VariableId variable;
} GlobalUse;

typedef VEC(GlobalUse) GlobalUses;

typedef struct {
    Arena *arena;
    const Program *program;
    const Wrappers *wrappers;
    Map api_by_name;
    Map resolutions;
    Map by_node;
    Map written_globals;
    Map mentioned_indices;
    Map asks_for_stream; // by file: whether it asks for PyTorch's
    Map shown_runs;      // the shapes of the kernel runs in the traces so far
    Map identities;      // see shape.h
    uint64_t unique_shapes;
    Map walked;        // the texts and shapes of functions, and the shapes of launches
    Map spent_by_text; // the steps that a function's instances have cost so far
    const bool *creates_only_blocking_streams; // NULL until it is asked
} Summaries;

Resolution summaries_resolve(Summaries *summaries, const Unit *unit, FunctionId id);

// `node` is a function's body or a loop.
Summary summarise(Summaries *summaries, const Unit *unit, const Node *node);
const GlobalUses *globals_written_by(Summaries *summaries, Callee callee);

// The Varies bits of the indices in its code, on whatever path.
unsigned indices_mentioned(Summaries *summaries, Callee callee);

// The variable that an assignment to this node changes, in whole or in part, or NULL.
const Node *assigned_variable(const Unit *unit, const Node *target);
