// The units of a run, linked. A tree may hold hundreds of programs with the same function
// names, so a name means the one definition nearest in the directory tree, and nothing if that
// is a tie.
#pragma once

#include "ir/unit.h"
#include "support/map.h"

// Whether what `from` declares at `declaration` may be defined in `to`.
typedef bool LinkFilter(const void *context, const Unit *from, Span declaration, const Unit *to);

typedef struct {
    Arena *arena;
    LinkFilter *may_link; // optional
    const void *link_context;
    VEC(const Unit *) units;
    Map functions; // name -> the external definitions
    Map variables;
    Map mains; // the units that define main
} Program;

typedef struct {
    const Unit *unit;
    const Variable *variable;
} Global;

void program_add(Program *program, const Unit *unit);

// The definition that a call from `unit` reaches, or else the declaration as `unit` has it.
Callee program_resolve(const Program *program, const Unit *unit, FunctionId id);
Global program_resolve_global(const Program *program, const Unit *unit, VariableId id);

bool callee_is_main(Callee callee);
