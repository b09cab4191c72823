// Units, linked. A tree may hold hundreds of programs with the same function names, so a name means
// the one definition nearest in the directory tree, and nothing if that is a tie.
#pragma once

#include "ir/unit.h"
#include "support/map.h"

// A function or a global that a unit declares. One of the two is set.
typedef struct {
    FunctionId function;
    VariableId variable;
} Import;

// Whether what `from` declares may be defined in `to`.
typedef bool LinkFilter(const void *context, const Unit *from, Import import, const Unit *to);

typedef VEC(const Unit *) Units;

typedef struct {
    Arena *arena;
    LinkFilter *may_link; // optional
    const void *link_context;
    Units units;
    Units preferred; // their definitions win a tie
    Map functions;   // name -> the external definitions
    Map variables;
    Map mains; // the units that define main
} Program;

typedef struct {
    const Unit *unit;
    const Variable *variable;
} Global;

typedef VEC(Callee) Rivals;

void program_add(Program *program, const Unit *unit);

// The definition that a call from `unit` reaches, or else the declaration as `unit` has it.
Callee program_resolve(const Program *program, const Unit *unit, FunctionId id);
Global program_resolve_global(const Program *program, const Unit *unit, VariableId id);

// The nearest definitions of a function that `unit` imports; several if that is a tie.
Rivals program_rivals(const Program *program, const Unit *unit, FunctionId id);

bool function_is_import(const Function *function);
bool variable_is_import(const Variable *variable);
bool callee_is_main(Callee callee);
bool callee_is_provided(Callee callee); // by a library or the compiler
bool units_contain(const Units *units, const Unit *unit);
